"""The coach: what a turn cost, why, and what was better. docs/coach.md has the method."""
