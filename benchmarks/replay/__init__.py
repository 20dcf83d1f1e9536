"""Asks cvc5 each question to z3 that a certificate rests on."""
