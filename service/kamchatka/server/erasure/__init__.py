"""Erasing a player from all that is stored, and giving a player its data."""
