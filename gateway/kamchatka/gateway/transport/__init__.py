"""HTTP itself: listening, connections, proxies and slow readers."""
