"""Theorem N: no valid width is smaller than Theorem C's by more than a constant factor."""
