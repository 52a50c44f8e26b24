"""Making boards: from a seed, or from a map of Domination or Conquest. See docs/boards.md."""
