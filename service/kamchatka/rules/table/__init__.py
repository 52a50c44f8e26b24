"""All that is not play on the board: the lobby, the host's commands, absence and the clocks."""
