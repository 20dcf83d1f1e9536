"""The checked expressions behind the bounds of `vcforget.streams`."""

from functools import partial

from vcforget.derivations.exporting import Argument, Formula
from vcforget.derivations.general import V
from vcforget.derivations.online import risk_bounds, statements
from vcforget.derivations.online.mixture import COSTS, REGRET, all_costs, beta, last
from vcforget.derivations.online.process import BOUND, fourth
from vcforget.derivations.repaired.definitions import T, largest
from vcforget.derivations.repaired.tilting import Level, lam
from vcforget.derivations.setting import r_emp

_part = partial(Formula, "_parts")
_POSITIVE = {"variance": V, "fourth": fourth, "largest": largest, "strength": lam, "level": Level}

FORMULAS = (
    _part(
        "hedge_regret",
        "The most by which the mixture's mean expected loss exceeds a fixed rate's.",
        statements.regret,
        lambda: REGRET,
        [
            Argument("keep", beta, (beta > 0, beta <= 1)),
            Argument("last_cost", last, (last >= 0,)),
            Argument("all_costs", all_costs, (all_costs >= 0,)),
            Argument("rows", T, (T >= 1,)),
        ],
        meanings=COSTS,
    ),
    _part(
        "conditional_risk_bound",
        "The least of Lemma I's bounds, at one strength of the tilt and one level.",
        risk_bounds.reading,
        lambda: BOUND,
        [
            Argument("r_emp", r_emp, (r_emp >= 0, r_emp <= 1)),
            *(Argument(name, v, (v > 0,)) for name, v in _POSITIVE.items()),
        ],
        reasons=[risk_bounds.domain],
    ),
)
