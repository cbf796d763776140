"""A beauty shop's guide for its WeChat mini-program."""
