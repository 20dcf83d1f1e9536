"""The mathematics: the paper as printed, and what holds in its place."""
