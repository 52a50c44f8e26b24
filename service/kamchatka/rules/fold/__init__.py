"""What each event does to the state. `evolve` is the way in."""
