"""Getting a shop running and keeping it: bundles, checks and backups."""
