"""The chain as a function of its weights, its count and its tail inequality."""
