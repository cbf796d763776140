"""Products: how they are stored, searched and changed."""
