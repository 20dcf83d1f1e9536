"""The unaided search for claims about unknown sequences, hypotheses over a range, and products."""
