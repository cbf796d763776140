"""A turn of conversation: state, planning, tools and replies."""
