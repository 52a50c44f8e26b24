"""The four games, one file each, and what follows from them."""
