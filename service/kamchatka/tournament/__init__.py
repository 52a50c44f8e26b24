"""A contest between bots that are not trusted to behave. See docs/tournaments.md."""
