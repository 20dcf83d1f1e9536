"""A display with what is in force around it, as the claims and hypotheses of `check`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

from vcforget.errors import InputError
from vcforget.syntax.declarations import KEYWORDS, Declared
from vcforget.syntax.parser import parse
from vcforget.syntax.probability import is_random
from vcforget.syntax.tex.documents import Declaration
from vcforget.syntax.tex.expanding import Expander
from vcforget.syntax.tex.formulas import Formula, conjoined
from vcforget.syntax.tex.layout import RELATING, Layout, Statement, laid_out, without_remarks
from vcforget.syntax.tex.names import starts_name
from vcforget.syntax.tex.nesting import nested
from vcforget.syntax.tex.nodes import Node, Nodes, find, split, written
from vcforget.syntax.tex.ranges import Range, read_range
from vcforget.syntax.tex.relations import Reader, clauses_of, listed
from vcforget.syntax.tex.symbols import ARROWS, SURELY
from vcforget.syntax.tex.tokens import Token, UnreadableError, tokenized
from vcforget.syntax.tex.words import CONDITIONS


@dataclass(frozen=True)
class Claim:
    """One link of a display, in our text."""

    text: str
    given: tuple[str, ...]
    declared: Declared
    place: Token
    labels: Sequence[str] = ()
    chain: int = 0  # which of the display's statements it is in
    asides: Sequence[str] = ()


def claims(
    display: Sequence[Token],
    in_force: Sequence[Declaration],
    beside: Iterable[str] = (),
    names: Declared | None = None,
) -> list[Claim]:
    """`beside` are more hypotheses, and `names` more declarations, which are in our text."""
    reader = Reader()
    reader.names.declared |= {word: {*some} for word, some in vars(names or Declared()).items()}
    for text in beside:
        for name, bracket in re.findall(r"([^\W\d]\w*)\s*(\[?)", text):
            reader.names.stands_as_number(f"{name}[]" if bracket else name)
            reader.names.sequences.update([name] if bracket else [])
    try:
        layout = laid_out(display)
        declared = [(each.keyword, each.tokens[0], nested(each.tokens[1:-1])) for each in in_force]
        [*_claims(reader, layout, declared)]
        reader.names.settle()
        return [*_claims(reader, layout, declared)]
    except RecursionError:
        raise UnreadableError(display[0], "this is nested too deeply") from None


def whole(links: Sequence[Claim]) -> Claim:
    first = links[0]
    if any(link.given != first.given for link in links):
        raise UnreadableError(first.place, "as one claim, its parts must have the same conditions")
    text = conjoined([Formula(link.text) for link in links]).text
    return replace(first, text=text, labels=[*dict.fromkeys(x for k in links for x in k.labels)])


def _claims(
    reader: Reader, layout: Layout, declared: Sequence[tuple[str, Token, list[Node]]]
) -> Iterator[Claim]:
    given = []
    for keyword, token, nodes in declared:
        _declare(reader, keyword, nodes, Node("", token))
    for number, (keyword, token, nodes) in enumerate(declared, 1):
        reader.names.formula = number
        if keyword == "given" and not _is_sort(nodes):
            nodes = [replace(node, text="=") if node.text == ":=" else node for node in nodes]
            given.append(reader.proposition(without_remarks(nodes, []), Node("", token)))
    reader.names.formula = 0
    for earlier, later in pairwise(layout.statements):
        if later.conditions and not earlier.conditions and earlier.nodes[0].text != r"\forall":
            later.conditions[0][1][0].refuse(
                "this condition may be on the last statement or on all: put it in a `given` comment"
            )
    integers = set(reader.names.declared["integers"])
    for chain, statement in enumerate(layout.statements):
        reader.names.declared["integers"] = set(integers)
        yield from (replace(c, chain=chain) for c in _chain(reader, layout, statement, given))
    reader.names.declared["integers"] = integers


def _is_sort(nodes: Nodes) -> bool:
    r"""Whether it only says that names are numbers, as n \in \mathbb{Z} does."""
    is_set = written(nodes[-2:]) in (r"\in \mathbb{R}", r"\in \mathbb{Z}")
    return is_set and all(starts_name(node) or node.text == "," for node in nodes[:-2])


def _declare(reader: Reader, keyword: str, nodes: Nodes, place: Node) -> None:
    declared = reader.names.declared
    if keyword == "integers":
        declared[keyword].update(Reader().variables(nodes, place))
    elif keyword != "given":
        declared[keyword].update(reader.names_of(nodes, place))
    elif find(nodes, *CONDITIONS, *ARROWS, r"\or", r"\neg", SURELY) is None:
        for clause in (piece for part in split(nodes, r"\and") for piece in listed(part)):
            if find(clause, r"\in") and (found := read_range(clause, reader)) and found.is_whole:
                declared["integers"].update(found.names)


def _chain(
    reader: Reader, layout: Layout, statement: Statement, in_force: list[Formula]
) -> Iterator[Claim]:
    nodes, conditions = statement.nodes, [*statement.conditions]
    while nodes[0].text == r"\forall" and (colon := find(nodes, ":")) and nodes[colon + 1 :]:
        found = read_range(nodes[1:colon], reader)
        if found is not None and reader.is_whole(found):
            break
        nodes, conditions = nodes[colon + 1 :], [*conditions, (0, nodes[:colon])]
    clauses = [(row, *clause) for row, condition in conditions for clause in clauses_of(condition)]
    added: list[tuple[int, Formula]] = []
    for row, word, clause in clauses:
        found = None if word.text == r"\if" else read_range(clause, reader)
        if found is not None and (found.is_whole is not None or word.text == r"\forall"):
            in_force = _for_all(reader, word, found, in_force)
            values = (Formula(name, free=frozenset([name])) for name in found.names)
            added += [(row, bound) for value in values for bound in found.bounds(value)]
            continue
        added.append((row, reader.proposition(clause, word)))
        if word.text == r"\forall" and find(clause, "=") is None:
            sides = split(clause, *RELATING)
            subject = reader.number(split(sides[len(sides) == 3], ",")[0], word)
            _require_unrestricted(word, {*(subject.free or added[-1][1].free)}, in_force)
    _require_no_cases(nodes[0], added)
    links = reader.links(nodes, nodes[0])
    rows = [layout.rows.get(link.sign, 0) for link in links]
    is_on_all = all(start >= rows[-1] for start, _ in added)  # as a condition at the end is
    for link, row in zip(links, rows, strict=True):
        given = [*in_force, *(p for start, p in added if is_on_all or min(start, rows[-1]) <= row)]
        free = link.formula.free.union(*(p.free for p in given))
        integers, *others = (reader.names.declared[keyword] for keyword in KEYWORDS)
        declared = Declared.of(integers | (reader.indices - free), *others)
        if declared.random and added and is_random(parse(link.formula.text, declared)):
            for p in (p for _, p in added if is_random(parse(p.text, declared))):
                link.sign.refuse(
                    f"this may be claimed wherever {p.text}, or only if that holds almost surely. "
                    r"Write (A \implies B) \text{ a.s.} for the first, and `given` for the second"
                )
        yield Claim(
            *(link.formula.text, tuple(p.text for p in given), declared),
            *(link.sign.token, layout.labels[row]),
            asides=layout.asides,
        )


def _require_no_cases(place: Node, conditions: list[tuple[int, Formula]]) -> None:
    for (first, p), (second, q) in combinations(conditions, 2):
        if first != second and p.free & q.free:
            place.refuse(
                f"these rows may be cases, or one chain that needs both {p.text} and {q.text}: "
                "repeat the left side for cases, or put both conditions on one row"
            )


def _for_all(reader: Reader, word: Node, found: Range, in_force: list[Formula]) -> list[Formula]:
    """`for all x > 0` claims that much, whatever is given about x. Definitions stay in force."""
    integers, names = reader.names.declared["integers"], {*found.names}
    if found.is_whole is not None:
        (integers.update if found.is_whole else integers.difference_update)(names)
    if found.is_whole is not None or found.low or found.high:
        in_force = [p for p in in_force if not (p.free and p.free <= names)]
    _require_unrestricted(word, names, in_force)
    return in_force


def _require_unrestricted(word: Node, names: set[str], in_force: list[Formula]) -> None:
    """No hypothesis may narrow these names, be it through others that are defined from them."""
    tied, others = {*names}, [*in_force]
    while p := next((p for p in others if p.free & tied), None):
        defined = re.match(r"(\w+) == ", p.text)
        if defined is None or defined[1] in tied:
            word.refuse(
                f"this may be for all {min(names)}, or only where {p.text}, as is given: "
                r"write \text{ if } for the second, or rename it"
            )
        tied.add(defined[1])
        others.remove(p)


def is_latex(value: Any) -> bool:
    return isinstance(value, str) and value.lstrip().startswith("$")


def in_our_text(claim: Any, given: list[Any], *lists: list[Any]) -> tuple[Any, list[Any], Declared]:
    """The arguments of `check`, with whatever stands between dollar signs written as our text."""
    names = Declared.of(*([x for x in some if not is_latex(x)] for some in lists))
    in_force = [
        Declaration(keyword, _tokens(x))
        for keyword, some in zip(("given", *KEYWORDS), (given, *lists), strict=False)
        for x in filter(is_latex, some)
    ]
    if not in_force and not is_latex(claim):
        return claim, given, names
    given = [p for p in given if not is_latex(p)]
    beside = [str(p) for p in (claim, *given) if not is_latex(p)]
    read = whole(claims(_tokens(claim if is_latex(claim) else "$0 = 0$"), in_force, beside, names))
    return read.text if is_latex(claim) else claim, [*given, *read.given], read.declared


def _tokens(typed: str) -> list[Token]:
    if (found := re.fullmatch(r"\s*(\$\$?)(.+?)\1\s*", typed, re.DOTALL)) is None:
        raise InputError(f"LaTeX stands between two dollar signs, and {typed} does not")
    dollar = Token("$", Path(), 1)
    return [dollar, *Expander().expanded(tokenized(found[2])), dollar]
