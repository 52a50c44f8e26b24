"""Copies of everything stored, which any supported Redis, Valkey or cluster can take back."""
