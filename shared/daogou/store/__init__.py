"""Documents that many instances share: one small interface over SQLite, CloudBase and MongoDB."""
