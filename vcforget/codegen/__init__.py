"""Writes `vcforget.formulas` from the checked derivations: run `python -m vcforget.codegen`."""
