"""A step arranged for a reader. The terminal, Markdown and LaTeX all show this one arrangement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from vcforget.errors import InputError
from vcforget.kernel.language import iff
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.declared import AnyStep, Declared
from vcforget.proofs.scopes import Line
from vcforget.proofs.vocabulary import Vocabulary
from vcforget.syntax import legends
from vcforget.syntax.matching import COMPARISONS, match, same
from vcforget.syntax.pages import INDENT, ROOM, Formula, Math, Page
from vcforget.syntax.printing import Notation, as_range, paired, without_weaker
from vcforget.syntax.probability import as_on_the_space

_DEEPEST = 8  # indentation


@dataclass(frozen=True)
class Entry:
    """One relation of a proof. A further part of the same line has no number."""

    number: int | None
    depth: int
    word: str
    formula: Formula
    reason: str = ""


@dataclass(frozen=True)
class Name:
    head: str
    definition: Formula
    meaning: str
    is_authors: bool


@dataclass(frozen=True)
class Listing:
    given: Sequence[Formula] = ()
    claims: Sequence[Formula] = ()
    names: Sequence[Name] = ()
    symbols: Sequence[tuple[Math, str]] = ()
    sorts: Sequence[tuple[Math, str]] = ()  # of the variables whose meaning nobody gave
    proof: Sequence[Entry] = ()
    ending: str = ""


def listing(step: Declared, *, proof: bool = False, room: int = ROOM) -> Listing:
    if not step.is_stated:
        return Listing()
    outcome = step.outcome
    lines, values = (
        outcome.lines if proof else (),
        outcome.witness.values if outcome.witness else (),
    )
    statement = step.statement
    if step.vocabulary.is_general and (statement := as_in_a_textbook(statement)) != step.statement:
        lines = [replace(line, claim=as_on_the_space(line.claim)) for line in lines]
    shown = arranged(statement, step.vocabulary, lines, [*values], room)
    ending = "the claim holds" if outcome.status == "proved" else "the claim fails at the witness"
    return replace(shown, ending=ending) if proof and outcome.certificate is not None else shown


def as_in_a_textbook(statement: Statement) -> Statement:
    """A lemma about any one law, to be shown with E[X] and Independent(X)."""
    *given, claim = as_on_the_space(Term("and", *statement.given, statement.claim)).args
    return Statement(tuple(given), claim)


def arranged(
    statement: Statement,
    vocabulary: Vocabulary,
    proof: Sequence[Line] = (),
    variables: Sequence[Term] = (),
    room: int = ROOM,
) -> Listing:
    """Any statement, with the lines of a proof, and other `variables` that the legend explains."""
    given = paired(without_weaker(statement.given))
    claims = _split(statement.claim, vocabulary.notations)
    lines = [(line, _split(line.claim, vocabulary.notations)) for line in proof]
    indents = dict.fromkeys([*claims, *given, *variables], 0)
    for line, parts in lines:
        for part in (*line.names, *parts):
            indents[part] = max(indents.get(part, 0), INDENT * min(line.depth, _DEEPEST))
    page = Page(indents, vocabulary.notations, room)
    meanings = {each.notation: each.meaning for each in reversed(vocabulary.definitions)}
    return Listing(
        given=[*map(page.rows, given)],
        claims=[*map(page.rows, claims)],
        names=[
            Name(name.text.partition("(@")[0], rows, meanings.get(name, ""), name in meanings)
            for name, rows in page.definitions().items()
        ],
        symbols=[*legends.symbols(page, vocabulary.meaning)],
        sorts=[*legends.sorts(page, vocabulary.meaning)],
        proof=[*_entries(page, lines)],
    )


def opened(steps: Iterable[AnyStep], depth: int) -> list[AnyStep]:
    """These steps, and after them the lemmas down to `depth` levels beneath, each once."""
    if type(depth) is not int or depth < 0:
        raise InputError(f"depth must be a whole number of levels, 0 or more, not {depth!r}")
    found = level = list(dict.fromkeys(steps))
    while level and (depth := depth - 1) >= 0:
        beneath = dict.fromkeys(lemma for step in level for lemma in step.outcome.rests_on)
        level = [lemma for lemma in beneath if lemma not in found]
        found = [*found, *level]
    return found


def _split(claim: Term, notations: Sequence[Notation]) -> list[Term]:
    """A conjunction gives one part for each relation, unless it has a shorter form."""

    def parts(t: Term) -> list[Term]:
        if t.op != "and" or not t.args or as_range(t):
            return [t]
        is_iff = t.args[0].op == "implies" and t == iff(*t.args[0].args)
        if is_iff or any(match(n.pattern, t, n.holes) is not None for n in notations):
            return [t]
        return [part for arg in t.args for part in parts(arg)]

    return paired(parts(claim))


def _continues(before: Line, line: Line) -> bool:
    compares = before.claim.op in COMPARISONS and line.claim.op in COMPARISONS
    is_next = line.word == "so" and line.depth == before.depth
    return is_next and compares and same(before.claim.args[1], line.claim.args[0])


def _entries(page: Page, lines: Sequence[tuple[Line, list[Term]]]) -> Iterator[Entry]:
    for place, (line, parts) in enumerate(lines):
        continues = place > 0 and _continues(lines[place - 1][0], line)
        is_continued = place + 1 < len(lines) and _continues(line, lines[place + 1][0])
        said = [("and", page.rows(part)) for part in parts]
        if continues or is_continued:
            left, right = page.sides(line.claim)
            said = [("", right if continues else (*left, *right))]
        word = "" if continues else "have" if line.word == "so" else line.word
        if line.names:
            said = [
                (word, (legends.listed(map(page.whole, line.names)),)),
                ("with", said[0][1]),
                *said[1:],
            ]
        depth = min(line.depth, _DEEPEST)
        entries = [Entry(None, depth, *each) for each in said]
        entries[0] = replace(entries[0], number=place + 1, word=word)
        entries[-1] = replace(entries[-1], reason=_reason(line))
        yield from entries


def _reason(line: Line) -> str:
    numbers = sorted(each for each in line.reasons if isinstance(each, int))
    cited = [each for each in line.reasons if isinstance(each, str)]
    if numbers:
        cited.append(f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}")
    if line.word == "suppose":
        return ""
    if line.word == "obtain" and not cited:
        return "by a hypothesis"
    if not cited:
        return line.method or "by calculation"
    return f"by {', '.join(cited)}" + (f" ({line.method})" if line.method else "")
