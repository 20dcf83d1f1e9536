"""Reads LaTeX strictly, and writes it out as our own text, whose reader gives it its meaning.

A document goes through tokens, macros and expanding, which follow TeX, to documents, which finds
the marked displays. A display goes through nesting, layout, relations and expressions, and
statements joins it to its hypotheses.
"""
