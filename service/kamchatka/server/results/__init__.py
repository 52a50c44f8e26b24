"""What finished games add up to: the ledger of results, ratings, standings and records."""
