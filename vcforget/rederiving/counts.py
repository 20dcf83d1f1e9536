"""The count of a class's patterns, as the general theorems take it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from vcforget.derivations.general import N
from vcforget.derivations.repaired import growth as growth_bounds
from vcforget.derivations.repaired import widths
from vcforget.derivations.setting import VC_AT_MOST, growth
from vcforget.derivations.symbols import h
from vcforget.proofs import INTEGER, Lemma, Proof, Term, exp, log, rules, substitute, variable
from vcforget.rederiving.reading import Parameters

G = variable("G", INTEGER)  # the size of a finite class


@dataclass(frozen=True)
class Count:
    logarithm: Term  # of a bound on the growth function at N points
    given: Sequence[Term]
    shown: Callable[[Proof, Term], Lemma]  # that growth(N) <= exp(logarithm), which is >= 1


def read_count(choice: Any, parameters: Parameters) -> Count:
    if isinstance(choice, str) and choice == "sauer":
        return Count(
            widths.log_growth(N),
            [*VC_AT_MOST, h >= 1],
            lambda p, points: p.use(growth_bounds.by_dimension.at(N=points)),
        )
    is_finite = isinstance(choice, str) and choice == "finite"
    size = G if is_finite else parameters.read("count", choice, {"N": N}, '"sauer", "finite"')

    def shown(p: Proof, points: Term) -> Lemma:
        there = substitute(size, {N: points})
        claim = (growth(points) <= exp(log(there))) & (log(there) >= 0)
        return p.have(claim, by=rules.exp_log.at(x=there))

    return Count(log(size), [growth(N) <= size, size >= 1], shown)
