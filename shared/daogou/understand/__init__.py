"""From a shopper's text to her intent and slots."""
