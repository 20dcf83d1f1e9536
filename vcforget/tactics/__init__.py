"""Proof search and proof syntax. Nothing here is trusted: it can only ask the kernel for facts."""
