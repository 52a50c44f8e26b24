"""`kamchatka admin`: the owner's controls, on the data itself."""
