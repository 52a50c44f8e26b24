"""What a map may cost."""

MAX_MAP_BYTES = 16 << 20
