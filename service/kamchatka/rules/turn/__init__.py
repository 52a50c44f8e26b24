"""The phases of a turn, and the way from one turn to the next."""
