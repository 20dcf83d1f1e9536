"""Learning with forgetting on a stream. All but `Rate` needs the `streams` extra."""

import importlib
from typing import TYPE_CHECKING, Any

from vcforget.streams.rates import Rate

if TYPE_CHECKING:
    from vcforget.streams.classifier import ForgettingClassifier
    from vcforget.streams.risk import RiskTracker, WeightedRisk, weighted_risk

__all__ = ["ForgettingClassifier", "Rate", "RiskTracker", "WeightedRisk", "weighted_risk"]


def __getattr__(name: str) -> Any:
    """Loads a name on first use, so that `vcforget choose` need not wait for scikit-learn."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "classifier" if name == "ForgettingClassifier" else "risk"
    return getattr(importlib.import_module(f"{__name__}.{home}"), name)
