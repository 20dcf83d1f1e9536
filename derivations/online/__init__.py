"""Guarantees that need no independence: Theorem H on choosing the rate, and Theorem M."""
