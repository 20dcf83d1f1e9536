"""A formula in our own text, with what a reader of the formula around it needs to know."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from vcforget.errors import InputError
from vcforget.syntax.sizes import MAX_LENGTH

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly it binds


@dataclass(frozen=True)
class Formula:
    text: str
    binding: int = ATOM
    free: frozenset[str] = frozenset()
    # The sums and the like that nothing closes at its right end, each with its variable.
    reaching: tuple[tuple[str, str], ...] = ()
    is_loose: bool = False  # its last factors may lie inside such a sum, or outside
    is_random: bool = False
    may_reach_on: bool = False  # it is a mean, whose brackets may be there only to group a sum

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def built(template: str, binding: int, *parts: Formula, binds: Iterable[str] = ()) -> Formula:
    """@ stands for the next part, and a digit after it for how tightly that must bind.

    The names that it `binds` are bound in the first part.
    """
    rest = iter(parts)
    text = re.sub(r"@(\d?)", lambda hole: next(rest).within(int(hole[1] or 0)), template)
    if len(text) > MAX_LENGTH:
        raise InputError(f"as text, a claim may have {MAX_LENGTH} characters")
    first, *others = [part.free for part in parts] or [frozenset[str]()]
    is_random = any(part.is_random for part in parts)
    return Formula(text, binding, first.difference(binds).union(*others), is_random=is_random)


def called(name: str, *arguments: Formula) -> Formula:
    return built(f"{name}({', '.join('@' * len(arguments))})", ATOM, *arguments)


def conjoined(parts: list[Formula]) -> Formula:
    return called("And", *parts) if parts[1:] else parts[0]


def ranged(kind: str, body: Formula, name: str, low: Formula, high: Formula) -> Formula:
    return built(f"{kind}(@, ({name}, @, @))", ATOM, body, low, high, binds=[name])
