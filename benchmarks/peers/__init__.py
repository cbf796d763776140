"""The agent frameworks that we measure against. None is a dependency."""
