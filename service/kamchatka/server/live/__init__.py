"""A game's open streams, and who is connected."""
