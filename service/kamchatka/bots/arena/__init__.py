"""Bots against bots, in process: one game, a match of many, and the figures."""
