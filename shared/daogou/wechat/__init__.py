"""What WeChat provides: identity, tokens, content checks and payment."""
