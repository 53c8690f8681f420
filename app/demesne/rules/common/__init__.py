"""Parts that more than one ruleset is assembled from."""
