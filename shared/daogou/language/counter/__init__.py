"""Reading what is said across a counter, where each message leans on the last."""
