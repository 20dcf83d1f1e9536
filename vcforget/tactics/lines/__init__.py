"""Proving one line of a written proof from the reasons that its author gave."""
