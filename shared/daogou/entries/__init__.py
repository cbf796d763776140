"""The handlers behind the cloud functions and the HTTP server."""
