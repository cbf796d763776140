"""What a shop's staff can do through the merchant function."""
