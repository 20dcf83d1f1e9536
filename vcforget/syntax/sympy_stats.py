"""The objects of `sympy.stats`, where they mean what our notation does.

There each random symbol has a law, and distinct ones are independent. That module is slow to
import, so its classes are known by name.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import sympy

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME
from vcforget.kernel.terms import Term, variable
from vcforget.syntax import probability

_MEANS: dict[str, tuple[int, Callable[..., Term]]] = {
    "Expectation": (1, probability.mean),
    "Probability": (1, probability.chance),
    "Variance": (1, probability.variance),
    "Covariance": (2, probability.covariance),
}


def _kind(e: Any) -> str:
    return type(e).__name__ if str(type(e).__module__).startswith("sympy.stats.") else ""


def meaning(e: Any, read: Callable[[Any], Term]) -> Term | None:
    if _kind(e) == "RandomSymbol":
        return variable(e.name, probability.RANDOM)(OUTCOME)
    if _kind(e) not in _MEANS:
        return None
    count, build = _MEANS[_kind(e)]
    if len(e.args) != count:
        raise InputError(f"{e} has a condition: write Pr(And(A, B))/Pr(B) for A given B, as text")
    return build(*map(read, e.args))


def random_symbols(values: Iterable[Any]) -> list[Any]:
    parts = (x for e in values for x in sympy.preorder_traversal(e))
    found = {x: None for x in parts if _kind(x) == "RandomSymbol"}
    for name in (x.name for x in found):
        if sum(x.name == name for x in found) > 1:
            raise InputError(f"two different random symbols are named {name}")
    return sorted(found, key=str)


def law_of(symbol: Any) -> tuple[str, tuple[Any, ...]]:
    """Its name, and its parameters."""
    distribution: Any = getattr(symbol.pspace, "distribution", None)
    law = _kind(distribution).removesuffix("Distribution")
    if law in probability.LAWS and _kind(symbol.pspace).startswith("Single"):
        count = len(probability.LAWS[law])
        if distribution.args[count:] in ((), (1, 0)):  # the values of a success and of a failure
            return law, distribution.args[:count]
    known = ", ".join(probability.LAWS)
    raise InputError(f"the law of {symbol} is not a plain one of these: {known}")


def hypotheses(symbols: list[Any], read: Callable[[Any], Term]) -> Iterator[Term]:
    for symbol in symbols:
        law, parameters = law_of(symbol)
        yield probability.distributed(read(symbol), law, *map(read, parameters))
    if symbols[1:]:
        yield probability.independent(*map(read, symbols))
