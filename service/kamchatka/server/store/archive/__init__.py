"""The log of a finished game, compressed, under the key that its stream had.

That key is then a hash, as docs/storage.md describes. So a game is never in two places or in none,
and a release that knows only streams fails on it and cannot take it for a game that is gone.
"""
