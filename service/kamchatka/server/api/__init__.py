"""One file for each group of RPCs."""
