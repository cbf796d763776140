"""The same handlers over HTTP, for a container or an intranet."""
