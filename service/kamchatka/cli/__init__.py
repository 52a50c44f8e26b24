"""The `kamchatka` command: one module for each subcommand, and what starts the processes."""
