"""Finding a game: the open tables, matching players to them, and invitations by name."""
