"""Work that falls due, and the worker processes that think."""
