"""A game that can be stepped, copied and viewed, with no transport in it."""
