"""Checked formulas as plain functions: `printed` as in the paper, `repaired` where it holds.

Arguments are keyword-only, and take numbers or arrays, which broadcast. Each function has a twin
ending in `_mp` that works in mpmath. Nothing here loads SymPy, z3 or FLINT.
"""

from vcforget.formulas import printed, repaired

__all__ = ["printed", "repaired"]
