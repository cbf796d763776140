"""Carts, orders, after-sales and tickets. It knows nothing of conversations."""
