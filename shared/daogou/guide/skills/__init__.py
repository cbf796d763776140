"""What the guide can do. Each skill is a whitelisted tool, reached by a tap, by the rules or by a model."""
