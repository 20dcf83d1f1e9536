"""Rebuilds and checks the proof in Akaho's VC dimension theory for learning with forgetting."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vcforget.checking import Verdict, check

__all__ = ["Verdict", "check"]

# Loaded on first use, so that importing the formulas loads no SymPy, z3 or flint.
_HOMES = {"Verdict": "checking", "check": "checking"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'vcforget' has no attribute {name!r}")
    return getattr(importlib.import_module(f"vcforget.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
