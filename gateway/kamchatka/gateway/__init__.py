"""REST, server-sent events and the app's files, in front of the gRPC server.

It knows the contract, and neither the rules nor Redis: its routes, schemas and documents are all
derived from the .proto files.
"""
