"""From an expression to a NumPy function in a form that is proved equal to it.

`runtime`, `libraries` and `helpers` load no prover, since `vcforget.formulas` runs on them.
"""
