"""What may be given as a reason: a step, a rule or an earlier line, perhaps at given values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NoReturn

from vcforget.errors import InputError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import Law, Sort, fits
from vcforget.kernel.terms import Term
from vcforget.syntax.printing import as_text
from vcforget.tactics.lines.reasons import Reason, names_in


class Lemma:
    """Anything that a proof can lean on. Its variables are found by matching it with the goal."""

    def at(self, values: Mapping[Any, Any] | None = None, /, **named: Any) -> Lemma:
        """The lemma with these values for its variables, by name or in a dictionary.

        A dictionary may hold variables that the lemma lacks.
        """
        return Applied(self, {}, {}).at(values, **named)

    def __bool__(self) -> NoReturn:
        raise TypeError("declaring a step checks nothing: run vcforget verify or pytest on it")

    @property
    def _name(self) -> str:
        raise NotImplementedError

    def _facts(self, *about: Term) -> list[Fact]:
        """One, or for a rule of expectation one for each sort of sample in `about`."""
        raise NotImplementedError

    def _definedness(self) -> Lemma | None:
        """That its claim is defined, if that has been proved."""
        return None

    def _example(self) -> Any:
        """A witness that meets its hypotheses, if it has one."""
        return None


def source_of(lemma: Lemma) -> Lemma:
    return lemma.source if isinstance(lemma, Applied) else lemma


class Applied(Lemma):
    def __init__(self, source: Lemma, values: Mapping[Term, Any], named: Mapping[str, Any]) -> None:
        self.source, self.values, self.named = source, values, named

    def at(self, values: Mapping[Any, Any] | None = None, /, **named: Any) -> Lemma:
        keys = {**(values or {})}
        by_name = {str(key): keys.pop(key) for key in [*keys] if not isinstance(key, Term)}
        return Applied(self.source, {**self.values, **keys}, {**self.named, **by_name, **named})

    def of(self, source: Lemma) -> Lemma:
        """Another lemma, at those of these values that it has variables for."""
        known = names_in((fact := source._facts()[0]).given, fact.claim)
        return Applied(source, self.values, {k: x for k, x in self.named.items() if k in known})

    def __repr__(self) -> str:
        values = ", ".join(f"{key}={x}" for key, x in (*self.values.items(), *self.named.items()))
        return f"{self.source!r} at {values}"

    def resolved(
        self, variables: Mapping[str, Term], read: Callable[[Any], Term]
    ) -> dict[str, Term]:
        name = self.source._name
        if odd := [key for key in self.named if key not in variables]:
            raise InputError(f"{name} has no variable {odd[0]}: it has {', '.join(variables)}")
        chosen = {v.value: x for v, x in self.values.items() if variables.get(v.value) is v}
        found = {key: read(value) for key, value in {**chosen, **self.named}.items()}
        for key, value in found.items():
            if not fits(value.sort, sort := variables[key].sort):
                wanted = "an integer" if sort == "integer" else f"of sort {sort}"
                raise InputError(
                    f"{key} is {wanted} in {name}, and {as_text(value)} may not be one"
                )
        return found


def reasons_from(
    lemma: Lemma, goal: Term, read: Callable[[Any], Term], fixed: tuple[Term, ...] | None = None
) -> list[Reason]:
    """Matching may fill any variable, or for an earlier line any that is not `fixed`."""
    applied = lemma if isinstance(lemma, Applied) else Applied(lemma, {}, {})
    given = [x for x in (*applied.values.values(), *applied.named.values()) if isinstance(x, Term)]
    found, error = [], None
    for fact in applied.source._facts(goal, *given):
        try:
            values = applied.resolved(names_in(fact.given, fact.claim), read)
        except InputError as wrong_sort:
            error = wrong_sort
            continue
        free = frozenset(all_of(*fact.given, fact.claim).free) - {*(fixed or ())}
        found.append(Reason(fact, applied.source._name, free, values, is_line=fixed is not None))
    if error is not None and not found:
        raise error
    return found


def sampled_sorts(terms: Iterable[Term]) -> list[Sort]:
    """The sorts of the samples of the laws in these terms."""
    return [*dict.fromkeys(sort for t in terms for sort in _sampled(t))]


@lru_cache(maxsize=2**12)
def _sampled(t: Term) -> tuple[Sort, ...]:
    sort = t.sort
    while isinstance(sort, tuple):
        sort = sort[1]
    own = [sort.of] if isinstance(sort, Law) else []
    return tuple(dict.fromkeys([*own, *(sort for arg in t.args for sort in _sampled(arg))]))
