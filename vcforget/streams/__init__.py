"""Learning with forgetting on a stream. All but `Rate` needs the `streams` extra."""

import importlib
from typing import TYPE_CHECKING, Any

from vcforget.streams.rates import Rate

if TYPE_CHECKING:
    from vcforget.streams.classifier import ForgettingClassifier
    from vcforget.streams.regressor import ForgettingRegressor
    from vcforget.streams.risk import RiskTracker, WeightedRisk, weighted_risk

__all__ = [
    "ForgettingClassifier",
    "ForgettingRegressor",
    "Rate",
    "RiskTracker",
    "WeightedRisk",
    "weighted_risk",
]
_HOMES = {"ForgettingClassifier": "classifier", "ForgettingRegressor": "regressor"}


def __getattr__(name: str) -> Any:
    """Loads a name on first use, so that `vcforget choose` need not wait for scikit-learn."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = _HOMES.get(name, "risk")
    return getattr(importlib.import_module(f"{__name__}.{home}"), name)
