"""From an expression to a NumPy function that is right to 13 digits at every point.

`runtime` and the modules that it imports load no prover: `vcforget.formulas` runs on them, and
generated source carries a copy of them.
"""
