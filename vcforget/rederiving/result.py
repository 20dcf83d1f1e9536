"""What `rederive` returns: a bound, its standing, and ways to use it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from vcforget.codegen.generating import Generated, generated
from vcforget.codegen.runtime import Range, broadcast_shape
from vcforget.derivations.general import x
from vcforget.derivations.repaired.finite import T
from vcforget.derivations.repaired.theorem_a import c
from vcforget.derivations.setting import n
from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute
from vcforget.proofs import findings
from vcforget.proofs.markdown import quoted, step_as_markdown
from vcforget.proofs.steps import Step
from vcforget.rederiving.ingredients import G
from vcforget.syntax.printing import as_latex, as_text, paired
from vcforget.syntax.sympy_bridge import Bridge

_NAMES = {n: "lags", c: "ghosts", T: "samples", G: "size"}
_X_RANGE = (1e-12, 1e3)  # where the root is looked for, if it has no closed form
_MARGIN = 2.0**-30


@dataclass(frozen=True, repr=False)
class Derivation:
    """With probability at least 1 − δ, no member's risk exceeds its weighted risk by over κ."""

    _step: Step
    _kappa: Term
    _inequality: Term | None = None  # that x must satisfy, where κ has no closed form

    @property
    def status(self) -> str:
        """proved; conditional, if it rests on something assumed or refuted; or unknown."""
        return findings.standing(self._step)

    @property
    def rests_on(self) -> dict[str, str]:
        """The status of each step beneath it that is not proved, by id."""
        beneath = findings.with_all_beneath([self._step])[1:]
        return {step.id: step.outcome.status for step in beneath if step.expected != "proved"}

    @property
    def closed_form(self) -> bool:
        return self._inequality is None

    @property
    def kappa(self) -> Any:
        """A SymPy expression. Without a closed form it has the symbol x: see `bracket`."""
        return Bridge().to_sympy(self._kappa)

    @property
    def latex(self) -> str:
        return rf"\kappa = {as_latex(self._kappa, self._step.vocabulary.notations)}"

    def function(self, **arguments: Any) -> Any:
        """κ for numbers or arrays. `lags` and `ghosts` are chosen for you unless you give them."""
        given = self._checked(arguments)
        one = np.vectorize(
            lambda *point: self._value(dict(zip(given, point, strict=True))), otypes=[float]
        )
        return one(*given.values())[()]

    def bracket(self, **arguments: Any) -> tuple[float, float]:
        """Two values of x, certified in Arb: the first is too small, and the second is enough."""
        if self._inequality is None:
            raise InputError("κ has a closed form here, so there is nothing to bracket")
        given = self._checked(arguments)
        if any(value.ndim for value in given.values()):
            raise InputError("a bracket is for one point: give numbers, not arrays")
        return self._certified(self._completed(given))

    def _numeric_hypotheses(self) -> list[Term]:
        given = self._step.statement.given
        return [p for p in given if x not in p.free and all(v.sort in (REAL, INT) for v in p.free)]

    def _generated(self, t: Term) -> Generated:
        given = (*self._numeric_hypotheses(), *([x > 0] if x in t.free else []))
        return _generated(t, (*given, *conjuncts(defined(t))))

    def _checked(self, arguments: Mapping[str, Any]) -> dict[Term, Any]:
        if self.status not in ("proved", "conditional"):
            raise InputError(f"this bound is {self.status}: {self._step.outcome.failure}")
        mentioned = all_of(
            self._kappa >= 0,
            *self._numeric_hypotheses(),
            *([] if self._inequality is None else [self._inequality]),
        ).free
        wanted = {_NAMES.get(v, v.value): v for v in mentioned if v != x}
        arguments = {"delta": 0.05, **arguments}
        if odd := [name for name in arguments if name not in wanted]:
            raise InputError(f"there is no argument {odd[0]}: there are {', '.join(wanted)}")
        if missing := [
            name for name, v in wanted.items() if name not in arguments and v not in (n, c)
        ]:
            raise InputError(f"give {' and '.join(missing)}")
        ranges = {name: Range(least=-1e100, whole=wanted[name].sort == INT) for name in arguments}
        arrays = {
            name: r.checked(name, r.as_array(name, arguments[name])) for name, r in ranges.items()
        }
        broadcast_shape(arrays)
        return {wanted[name]: array for name, array in arrays.items()}

    def _require(self, values: Mapping[Term, Any]) -> None:
        for hypothesis in self._numeric_hypotheses():
            if all(v in values for v in hypothesis.free) and not _holds(hypothesis, values):
                at = ", ".join(f"{_NAMES.get(v, v.value)}={values[v]:g}" for v in hypothesis.free)
                raise InputError(f"the bound needs {as_text(hypothesis)}, which fails at {at}")

    def _completed(self, given: Mapping[Term, Any]) -> dict[Term, Any]:
        """With the free parameters chosen on finer and finer grids. Any choice would be valid."""
        values = {v: np.float64(value) for v, value in given.items()}
        self._require(values)
        used = (*self._kappa.free, *(() if self._inequality is None else self._inequality.free))
        free = [v for v in (n, c) if v in used and v not in values]
        centre = dict.fromkeys(free, 1e9)
        for reach in (9, 1, 0.1) if free else ():
            axes = [np.ceil(centre[v] * np.logspace(-reach, reach, 37)) for v in free]
            grid = dict(zip(free, np.meshgrid(*axes), strict=True))
            best = np.argmin(np.nan_to_num(self._estimate({**values, **grid}), nan=np.inf))
            centre = {v: axis.flat[best] for v, axis in grid.items()}
        self._require(complete := {**values, **centre})
        return complete

    def _estimate(self, values: Mapping[Term, Any]) -> Any:
        with np.errstate(all="ignore"):
            root = {} if self._inequality is None else {x: self._root(values)}
            return self._generated(self._kappa).unchecked({**root, **values})

    def _root(self, values: Mapping[Term, Any]) -> Any:
        assert self._inequality is not None
        tail, target = map(self._generated, self._inequality.args)
        low, high = map(np.asarray, _X_RANGE)
        limit = target.unchecked(values)
        for _ in range(45):
            middle = np.sqrt(low * high)
            enough = tail.unchecked({**values, x: middle}) < limit
            low, high = np.where(enough, low, middle), np.where(enough, middle, high)
        return high

    def _certified(self, values: Mapping[Term, Any]) -> tuple[float, float]:
        assert self._inequality is not None
        with np.errstate(all="ignore"):
            root = float(self._root(values))
        low, high = root * (1 - _MARGIN), root * (1 + _MARGIN)
        if not (
            _holds(~self._inequality, {**values, x: low})
            and _holds(self._inequality, {**values, x: high})
        ):
            raise InputError(
                f"no root could be certified for x between {_X_RANGE[0]} and {_X_RANGE[1]}"
            )
        return low, high

    def _value(self, given: Mapping[Term, Any]) -> float:
        values = self._completed(given)
        if self._inequality is not None:
            values[x] = np.float64(self._certified(values)[1])
        with np.errstate(all="ignore"):
            return float(self._generated(self._kappa).unchecked(values))

    def _repr_markdown_(self) -> str:
        step = self._step
        given = [p for p in paired(step.statement.given) if x not in p.free]
        parts = [
            step_as_markdown(step, briefly=True),
            f"Given {', '.join(f'${as_latex(p, step.vocabulary.notations)}$' for p in given)}:",
            f"$${self.latex}$$",
        ]
        if self._inequality is not None:
            parts += ["There is no closed form. Take any $x > 0$ with"]
            parts += [f"$${as_latex(self._inequality, self._step.vocabulary.notations)}$$"]
        cited = [f"`{name}`" for name, status in self.rests_on.items() if status == "cited"]
        parts.append(f"Cited lemmas beneath it: {', '.join(cited) or 'none'}.")
        premises = [step_as_markdown(each, briefly=True) for each in step.outcome.conditional_on]
        return quoted("\n\n".join(parts), *premises)

    def __repr__(self) -> str:
        remark = "" if self._inequality is None else f", for any x with {as_text(self._inequality)}"
        failure = self._step.outcome.failure or findings.caveat(self._step)
        return f"{self.status}: κ = {as_text(self._kappa)}{remark}. {failure}".strip()


_generated = lru_cache(maxsize=64)(generated)


def _holds(claim: Term, values: Mapping[Term, Any]) -> bool:
    exact = {v: Fraction(float(value)) for v, value in values.items()}
    return Evaluator().value(substitute(claim, exact), {}) is True
