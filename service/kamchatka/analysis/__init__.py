"""What can be worked out about a battle or a finished game. Pure."""
