"""Small tables of outcomes, made of independent dice whose chances and values are unknown."""

import itertools
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from vcforget.kernel.errors import RefusedError
from vcforget.kernel.laws import LAWS, k
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.writing_out import MOST_WRITTEN, ONE, Writer
from vcforget.syntax.probability import head
from vcforget.syntax.tables import is_random_variable
from vcforget.tactics.witnesses.uses import NamedLaw, Uses, indices

Unknown = Callable[..., Term]  # gives the same unknown number for the same arguments


@dataclass(frozen=True)
class Dice:
    """How the random entries depend on each other.

    Each has its `own` die, or all see one `common` die, or there is one for each time and an entry
    sees those of its `past`, or each sees the `parity` of another set of coins. Those that are
    said to be independent have their own in any case, but for parities, which are so in pairs.
    """

    kind: str
    faces: int = 2
    is_fair: bool = False  # and then the terms of a sequence all have the same two values
    is_even: bool = False  # whether those are opposite
    most: int = 9  # outcomes. Later dice have one face, unless a law says otherwise

    def table(self, uses: Uses, unknown: Unknown) -> tuple[list[Term], dict[Term, list[Term]]]:
        """The chances of the outcomes, and the value of each random entry at each."""
        entries = [*filter(is_random_variable, uses.entries)]
        laws = {e: law for e in entries if (law := uses.laws.get(e)) and not self.is_fair}
        sees = self._seen(entries, uses, laws)
        dice = {sees[e][0]: _masses(law) for e, law in laws.items()}
        for die in (die for e in entries for die in sees[e] if die not in dice):
            is_random_too = math.prod(map(len, dice.values())) * self.faces <= self.most
            dice[die] = self._chances(len(dice), unknown) if is_random_too else [ONE]
        if math.prod(map(len, dice.values())) > MOST_WRITTEN:
            raise RefusedError("too many outcomes")
        throws = itertools.product(*(range(len(faces)) for faces in dice.values()))
        outcomes, writer = [dict(zip(dice, throw, strict=True)) for throw in throws], Writer()

        def value(entry: Term, outcome: dict[Hashable, int]) -> Term:
            faces = [outcome[die] for die in sees[entry]]
            if entry in laws:
                return term(faces[0])
            if self.is_even:
                return -unknown(head(entry)[0], 0) if sum(faces) % 2 else unknown(head(entry)[0], 0)
            if self.is_fair:
                return unknown(head(entry)[0], sum(faces) % 2)
            return unknown(entry, *faces)

        chances = [writer.joined("mul", [ONE, *(dice[d][x[d]] for d in dice)]) for x in outcomes]
        return chances, {entry: [value(entry, x) for x in outcomes] for entry in entries}

    def _chances(self, place: int, unknown: Unknown) -> list[Term]:
        if self.is_fair:
            return [Writer().write(ONE / self.faces)] * self.faces
        free = [unknown("chance", place, face) for face in range(1, self.faces)]
        return [Writer().write(1 - sum(free, term(0))), *free]

    def _seen(
        self, entries: list[Term], uses: Uses, laws: dict[Term, NamedLaw]
    ) -> dict[Term, list[Hashable]]:
        if self.kind == "parity":
            sets = enumerate(entries, 1)
            return {e: [bit for bit in range(n.bit_length()) if n >> bit & 1] for n, e in sets}

        def time(entry: Term) -> float:
            return [math.inf, *indices(entry)][-1] if self.kind == "past" else 0

        apart = {e: e for e in entries if self.kind == "own" or head(e)[0] in uses.independent}
        fixed: dict[Term, Hashable] = {**laws, **apart}
        own = {e: fixed.get(e, time(e)) for e in entries}
        return {
            e: [own[e]]
            if e in fixed or self.is_fair
            else [*dict.fromkeys(own[x] for x in entries if time(x) <= time(e))]
            for e in entries
        }


def _masses(law: NamedLaw) -> list[Term]:
    (op, given), named = law, LAWS[law[0]]
    last = {"is_bernoulli": ONE, "is_binomial": given[0]}.get(op)
    if last is None or last.op != "number" or not 0 <= last.value < MOST_WRITTEN:
        raise RefusedError("no small table has this law")
    chance, writer = (
        substitute(named.chance, dict(zip(named.parameters, given, strict=True))),
        Writer(),
    )
    return [writer.write(chance, {k: term(n)}) for n in range(int(last.value) + 1)]


CONSTANT = Dice("common", faces=1)
_PLAIN = [
    Dice("common", is_fair=True, is_even=True),
    Dice("common", is_fair=True),
    Dice("common"),
    Dice("past"),
    Dice("own", is_fair=True),
    Dice("parity", is_fair=True),
    Dice("own"),
    Dice("common", faces=3),
]
RICHER = [Dice("own", is_fair=True, most=64), Dice("past", faces=3), Dice("own", most=32)]


def kinds(uses: Uses, constants_first: bool) -> list[Dice | None]:
    """Those that are worth trying. None stands for draws from the named laws, with no table."""
    is_finite = all(op in ("is_bernoulli", "is_binomial") for op, _ in uses.laws.values())
    if not is_finite or any(draw not in uses.entries for draw in uses.laws):
        return [None]
    plain = [*[CONSTANT] * constants_first, *_PLAIN, *[None] * bool(uses.laws), *RICHER]
    return [x for x in plain if x is None or x.kind != "past" or uses.is_conditional]
