"""Rebuilds and checks the proof in Akaho's VC dimension theory for learning with forgetting."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vcforget.bounds.classes import stump_growth
    from vcforget.bounds.guarantees import (
        Bound,
        explain_risk_bound,
        explain_width,
        risk_bound,
        width,
    )
    from vcforget.bounds.inverses import alpha_for_width, samples_for_width
    from vcforget.codegen.generating import generate
    from vcforget.derivations.chain import step
    from vcforget.proofs.checking import Verdict, check
    from vcforget.rederiving.routes import rederive
    from vcforget.report.catalogue import steps
    from vcforget.report.expressions import expression
    from vcforget.report.latex import latex

__all__ = [
    "Bound",
    "Verdict",
    "alpha_for_width",
    "check",
    "explain_risk_bound",
    "explain_width",
    "expression",
    "generate",
    "latex",
    "rederive",
    "risk_bound",
    "samples_for_width",
    "step",
    "steps",
    "stump_growth",
    "width",
]
_HOMES = {
    "Verdict": "proofs.checking",
    "alpha_for_width": "bounds.inverses",
    "samples_for_width": "bounds.inverses",
    "stump_growth": "bounds.classes",
    "check": "proofs.checking",
    "expression": "report.expressions",
    "generate": "codegen.generating",
    "rederive": "rederiving.routes",
    "latex": "report.latex",
    "step": "derivations.chain",
    "steps": "report.catalogue",
}


def __getattr__(name: str) -> Any:
    """Loads a name on first use, so that the formulas and bounds need no SymPy, z3 or FLINT."""
    if name not in __all__:
        raise AttributeError(f"module 'vcforget' has no attribute {name!r}")
    home = _HOMES.get(name, "bounds.guarantees")
    globals()[name] = getattr(importlib.import_module(f"vcforget.{home}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
