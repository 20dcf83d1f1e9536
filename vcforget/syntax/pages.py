"""Claims laid out together on a page: in rows that fit, with a legend, alike in text and LaTeX."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from vcforget.kernel.language import OUTCOME
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, variable
from vcforget.syntax.forms import FIRST_RESORT, LAST_RESORT, RELATION, SUM
from vcforget.syntax.matching import same
from vcforget.syntax.printing import Notation, Printer, pieces, unmarked

ROOM = 84  # characters of plain text, which is wider than the same when it is typeset
INDENT = 2  # characters
_WORTH_NAMING, _NAME = 14, 8  # characters: the shortest part to name, and about what a name takes
_MOST_NAMES = 60


@dataclass(frozen=True)
class Math:
    """One row of a formula."""

    text: str
    latex: str
    indent: int = 0


Formula = tuple[Math, ...]
_Piece = tuple[int, str, str]  # how tightly it is bound to the piece before, its text, its LaTeX


def typeset(row: Math) -> str:
    """Indented, and with the spacing of an operation that goes on from the row before."""
    return ("", r"\quad{}", r"\qquad{}")[row.indent] + row.latex


class Page:
    """`claims` gives the characters by which each is indented. A part that the notations leave too
    long for a row is named U₁, U₂ and so on."""

    def __init__(
        self, claims: Mapping[Term, int], notations: Sequence[Notation], room: int = ROOM
    ) -> None:
        self._claims, self._room = claims, room
        self._authors, self._own = list(notations), list[Notation]()
        self._parts = _all_parts(claims)
        self._bound = {t.args[0] for t in self._parts if t.op == "lambda"}
        self._draws = _draws(self._parts)
        self.is_about_chance = OUTCOME in self._parts  # of random variables that have names
        while self._improved():
            pass
        met = [name.pattern for name in self._defined if name in self._own]
        self._own = []
        for part in met:  # numbered again, in the order in which the reader meets them
            self._own.append(self._name_for(part))
        while self._improved():
            pass
        self._latex = Printer(True, self._text.notations, self._draws)

    @property
    def variables(self) -> list[Term]:
        found = {t: text for t, (text, _) in self._text.shown.items() if t.op == "variable"}
        return sorted(found, key=lambda v: found[v].casefold())

    @property
    def operations(self) -> list[Term]:
        """The parts that are shown as they are, and not by a name."""
        return [t for t in self._text.shown if t.args and t not in self._text.named]

    @property
    def draws(self) -> Mapping[Term, Term]:
        """The variables that a bare E or Pr draws, each with its law."""
        return self._text.drawn

    def whole(self, t: Term) -> Math:
        return Math(unmarked(self._text.show(t)), unmarked(self._latex.show(t)))

    def rows(self, claim: Term) -> Formula:
        return _broken(self._pieces(claim), self._room - self._claims[claim])

    def sides(self, claim: Term) -> tuple[Formula, Formula]:
        """Its left side, and the relation with its right side. If it has a name, only that."""
        found, room = self._pieces(claim), self._room - self._claims[claim]
        middle = next((n for n, piece in enumerate(found) if piece[0] == RELATION), 0)
        return _broken(found[:middle], room), _broken(found[middle:], room)

    def definitions(self) -> dict[Notation, Formula]:
        """Of the names that are used, in the order in which they were met."""
        return {
            name: _broken(_joined(text, self._definition(self._latex, name)), self._room)
            for name, text in self._defined.items()
        }

    def _pieces(self, claim: Term) -> list[_Piece]:
        return _joined(self._text.show(claim), self._latex.show(claim))

    def _definition(self, printer: Printer, name: Notation) -> str:
        head = printer.filled(name.text, name.latex, [*map(printer.show, name.holes)])
        # Its own name would explain nothing, and two names for one term would explain each other.
        body = printer.opened(name.pattern, self._authors if name in self._own else ())
        if name.pattern.sort != BOOL:
            return f"{head} :={LAST_RESORT} {body}"
        return (
            head
            + printer.filled("  means ", r"\quad\text{means}\quad", [])
            + f"{FIRST_RESORT} {body}"
        )

    def _improved(self) -> bool:
        """Prints everything, and then drops one name or adds one if that is needed."""
        self._text = printer = Printer(False, [*self._own, *self._authors], self._draws)
        self._defined: dict[Notation, str] = {}
        blocks = []
        for claim, indent in self._claims.items():
            blocks.append((printer.show(claim), indent))
            while waiting := [n for n in printer.named.values() if n not in self._defined]:
                self._defined[waiting[0]] = self._definition(printer, waiting[0])
            for sample, law in [*printer.drawn.items()]:
                blocks += [(printer.show(sample), 0), (printer.show(law), 2 * _NAME)]
        if any(name not in self._defined for name in printer.named.values()):  # in a law
            self._defined |= {n: self._definition(printer, n) for n in [*printer.named.values()]}
        if (clashing := self._clashing()) is not None:
            self._authors.remove(clashing)
            return True
        blocks += [(text, 0) for text in self._defined.values()]
        everything = unmarked("\n".join(text for text, _ in blocks))
        for text, indent in blocks if len(self._own) < _MOST_NAMES else ():
            for binding, piece in pieces(text):
                too_long = len(piece) + indent + INDENT * _indent(binding) > self._room
                if too_long and (part := self._worth_naming(piece, everything)) is not None:
                    self._own.append(self._name_for(part))
                    return True
        return False

    def _clashing(self) -> Notation | None:
        """A name that already stands for something else on this page."""
        taken = {(self._text.show(v), isinstance(v.sort, tuple)) for v in self.variables}
        for name in self._defined:
            key = name.text.partition("(@")[0], bool(name.holes)
            if key in taken and name in self._authors:
                return name
            taken.add(key)
        return None

    def _worth_naming(self, piece: str, everything: str) -> Term | None:
        """The part of a piece whose name saves most, if possible one that recurs or will fit."""
        named = {name.pattern for name in self._own} | {name.pattern for name in self._defined}
        texts = {
            t: text
            for t, (marked, _) in self._text.shown.items()
            if t.args and t.sort in (REAL, INT, BOOL) and t not in named
            if _WORTH_NAMING <= len(text := unmarked(marked)) and text in piece
            if t not in self._claims and self._text.named.get(t) not in self._own
        }

        def worth(t: Term) -> tuple[bool, float]:
            uses, length = everything.count(texts[t]), len(texts[t])
            # A reader would rather see a relation or a sum, and look up its parts.
            saved = uses * (length - _NAME) / (4 if t.sort == BOOL or t.op in ("add", "sub") else 1)
            widest = max(len(text) for _, text in pieces(self._text.show(t)))
            return uses > 1 or widest + 2 * _NAME <= self._room, saved

        return max(texts, key=worth, default=None)

    def _name_for(self, part: Term) -> Notation:
        """It takes as arguments those of its visible variables that are bound on this page."""
        alone = Printer(False, self._text.notations, self._draws)
        alone.show(part)
        holes = tuple(v for v in part.free if v in self._bound and v in alone.shown)[:10]
        taken = {self._text.show(v) for v in self.variables}
        taken |= {name.text.partition("(")[0] for name in (*self._own, *self._authors)}
        name = next(v for n in count(1) if alone.show(v := variable(f"U_{n}")) not in taken)
        arguments = f"({', '.join(f'@{n}' for n in range(len(holes)))})" if holes else ""
        text, latex = (Printer(latex).show(name) + arguments for latex in (False, True))
        return Notation(part, holes, text, latex)


def _all_parts(terms: Iterable[Term]) -> list[Term]:
    found = list(terms)
    seen = set(found)
    for t in found:
        found += (new := [arg for arg in dict.fromkeys(t.args) if arg not in seen])
        seen.update(new)
    return found


def _draws(parts: Iterable[Term]) -> dict[Term, Term]:
    """What E and Pr need not name: the samples ω, or the only draw, if each keeps one law."""
    drawn = [(t.args[1].args[0], t.args[0]) for t in parts if t.op == "expect"]
    drawn = [(sample, law) for sample, law in drawn if sample is not OUTCOME]
    laws = dict(drawn)
    samples = [v for v in laws if v.value.startswith("omega") or len(laws) == 1]
    return {v: laws[v] for v in samples if all(same(law, laws[v]) for u, law in drawn if u == v)}


def _joined(text: str, latex: str) -> list[_Piece]:
    both = zip(pieces(text), pieces(latex), strict=True)
    return [(binding, plain, typeset) for (binding, plain), (_, typeset) in both]


def _indent(binding: int) -> int:
    return 2 if binding == SUM else min(binding, 1)


def _broken(found: Sequence[_Piece], room: int) -> Formula:
    """Rows that break where the operations bind most loosely."""

    def fits(run: Sequence[_Piece]) -> bool:
        return sum(len(text) for _, text, _ in run) + INDENT * _indent(run[0][0]) <= room

    def runs(run: Sequence[_Piece]) -> Iterator[Sequence[_Piece]]:
        if len(run) == 1 or fits(run):
            yield run
            return
        loosest = min(binding for binding, _, _ in run[1:])
        starts = [n for n, piece in enumerate(run) if n == 0 or piece[0] == loosest]
        row: list[_Piece] = []
        for start, end in zip(starts, [*starts[1:], len(run)], strict=True):
            if row and not fits([*row, *run[start:end]]):
                yield from runs(row)
                row = []
            row += run[start:end]
        yield from runs(row)

    def as_row(run: Sequence[_Piece]) -> Math:
        bindings, texts, typeset = zip(*run, strict=True)
        return Math("".join(texts).strip(), "".join(typeset).lstrip(), _indent(bindings[0]))

    return tuple(map(as_row, runs(found))) if found else ()
