"""The link to the gRPC server."""
