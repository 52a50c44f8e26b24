"""From the start of a game to its first turn, by a setup or from a position."""
