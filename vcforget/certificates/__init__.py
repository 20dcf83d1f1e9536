"""Proofs as data: how the kernel's inferences are written down, kept in files and made again."""
