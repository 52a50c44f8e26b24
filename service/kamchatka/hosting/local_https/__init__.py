"""`serve --local-https`: an authority of the host's own, and a lasting name on the network."""
