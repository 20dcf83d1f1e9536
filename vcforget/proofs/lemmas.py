"""What may be given as a reason: a step, a rule or an earlier line, perhaps at given values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NoReturn

from vcforget.errors import InputError
from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.sorts import CLASS, POINT, Law, Sort, fits, with_points
from vcforget.kernel.terms import Term
from vcforget.syntax.printing import as_text
from vcforget.syntax.probability import as_value_for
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

    def _facts(self, *samples: Sort) -> list[Fact]:
        """As it is stated, or if it is about any sort of sample, also for each of these."""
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
        named = {
            **{v.value: x for v, x in self.values.items() if v in known.values()},
            **self.named,
        }
        fitting = {
            key: x
            for key, x in named.items()
            if key in known and (not isinstance(x, Term) or fits(x.sort, known[key].sort))
        }
        return Applied(source, {}, fitting)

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
        values = {**chosen, **self.named}
        found = {key: as_value_for(variables[key].sort, read(x)) for key, x in values.items()}
        for key, value in found.items():
            sort = variables[key].sort
            if not fits(value.sort, with_points(sort, next(_points(sort, value.sort), POINT))):
                wanted = "an integer" if sort == "integer" else f"of sort {sort}"
                raise InputError(
                    f"{key} is {wanted} in {name}, and {as_text(value)} may not be one"
                )
        return found


def _points(general: Sort, special: Sort) -> Iterator[Sort]:
    """What the second sort has where the first has POINT."""
    if isinstance(general, tuple) and isinstance(special, tuple):
        yield from (*_points(general[0], special[0]), *_points(general[1], special[1]))
    elif isinstance(general, Law) and isinstance(special, Law):
        yield from _points(general.of, special.of)
    elif general == POINT:
        yield special


def reasons_from(
    lemma: Lemma, goal: Term, read: Callable[[Any], Term], fixed: tuple[Term, ...] | None = None
) -> list[Reason]:
    """Matching may fill any variable, or for an earlier line any that is not `fixed`."""
    applied = lemma if isinstance(lemma, Applied) else Applied(lemma, {}, {})
    source, plain = applied.source, applied.source._facts()[0]
    stated = names_in(plain.given, plain.claim)
    # A dictionary may have a variable as it was stated, or for the sort of sample in hand.
    keys = {v.value: v for v in applied.values if _is_at_some_sort(v, stated.get(v.value))}
    values = applied.resolved(stated | keys, read)
    told = [sort for key, x in values.items() for sort in _points(stated[key].sort, x.sort)]
    found = []
    for fact in source._facts(*dict.fromkeys(told + sampled_sorts([goal, *values.values()]))):
        own = names_in(fact.given, fact.claim)
        if all(fits(x.sort, own[key].sort) for key, x in values.items()):
            free = frozenset(all_of(*fact.given, fact.claim).free) - {*(fixed or ())}
            found.append(Reason(fact, source._name, free, values, is_line=fixed is not None))
    if not found:
        raise InputError(f"the values for {source._name} are not of the sorts that it is about")
    return found


def _is_at_some_sort(v: Term, stated: Term | None) -> bool:
    if stated is None:
        return False
    return v.sort == with_points(stated.sort, next(_points(stated.sort, v.sort), POINT))


def for_samples(fact: Fact, *sorts: Sort) -> list[Fact]:
    """The fact, and if it is about a law of points, the same for samples of these sorts.

    A class of classifiers fixes what a point is.
    """
    whole, found = all_of(*fact.given, fact.claim), [fact]
    if POINT in _sampled(whole) and all(v.sort != CLASS for v in whole.free):
        for sort in (sort for sort in sorts if sort != POINT):
            with suppress(RefusedError):
                found.append(_resorted(fact, sort))
    return found


_resorted = cache(facts.resort)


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
