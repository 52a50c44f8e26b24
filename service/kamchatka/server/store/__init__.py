"""Redis: the connection, the keys, each game's log, its cache, and the indexes beside it."""
