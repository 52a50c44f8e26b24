import sys

# PettingZoo has no release for it, so the `dev` extra leaves it out there.
collect_ignore_glob = ["test_*.py"] if sys.version_info >= (3, 15) else []
