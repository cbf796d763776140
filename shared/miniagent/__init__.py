"""A slim agent: a bounded loop, whitelisted tools and model clients. It knows no shop."""
