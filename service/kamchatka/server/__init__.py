"""The gRPC server: games and players in Redis, and the work that falls due."""
