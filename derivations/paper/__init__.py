"""The chain as printed, each link beside what is derived in its place."""
