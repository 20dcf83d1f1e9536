"""The mathematics: the paper as printed, and what holds in its place."""

# Statements stand apart from their proofs, so no part may be loaded without the rest.
from . import chain as chain
