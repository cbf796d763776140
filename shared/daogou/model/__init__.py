"""The optional model: who may call it, how often, and what for besides understanding."""
