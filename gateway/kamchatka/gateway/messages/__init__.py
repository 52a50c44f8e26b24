"""The contract's routes and messages, as JSON."""
