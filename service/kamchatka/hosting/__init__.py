"""Running Redis, the server and the gateway on one machine, and keeping them up."""
