"""Running the shop: limits, counters and the figures made from them."""
