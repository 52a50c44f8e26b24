"""What every call passes through, whichever RPC it is."""
