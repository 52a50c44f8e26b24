"""Games: their logs in Redis, the calls that read and change them, and the work that falls due."""
