"""Relations, and what joins them: chains, lists, `and`, `or`, arrows and `for all`."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from vcforget.syntax.known import COUNTS
from vcforget.syntax.tex.chances import about_laws
from vcforget.syntax.tex.constructs import BIG
from vcforget.syntax.tex.expressions import Expression
from vcforget.syntax.tex.formulas import ATOM, SUM, Formula, built, called, conjoined, ranged
from vcforget.syntax.tex.layout import RELATING, with_condition
from vcforget.syntax.tex.names import (
    Names,
    are_subscripts,
    is_index,
    is_name,
    starts_name,
)
from vcforget.syntax.tex.nodes import Node, Nodes, find, split, texts, trimmed, written
from vcforget.syntax.tex.ranges import Range, is_choice, members, read_range
from vcforget.syntax.tex.symbols import ARROWS, FUNCTIONS, GAP, LOGIC, RELATIONS, SURELY, VERBS
from vcforget.syntax.tex.words import CONDITIONS

_BETWEEN = (",", ";", ".", GAP, "&")


class Link(NamedTuple):
    sign: Node
    formula: Formula


class Reader:
    def __init__(self) -> None:
        self.names = Names()
        self.indices: set[str] = set()  # those of ForAll, which our text wants declared

    def number(self, nodes: Nodes, place: Node) -> Formula:
        return Expression(nodes, self, place).whole()

    def end(self, nodes: Nodes, place: Node) -> Formula:
        if texts(nodes) in ([r"\infty"], ["+", r"\infty"], ["-", r"\infty"]):
            return Formula("-oo" if nodes[0].text == "-" else "oo")
        return self.number(nodes, place)

    def variables(self, nodes: Nodes, place: Node) -> list[str]:
        names = [self.number(piece, place).text for piece in split(nodes, ",")]
        if not all(name.isidentifier() and name not in ("E", "pi") for name in names):
            place.refuse(f"{written(nodes)} stands where only a variable can, and e and π are none")
        return names

    def names_of(self, nodes: Nodes, place: Node) -> list[str]:
        r"""The names in a list, less their indices: X_1, \dots, X_n and (X_t) each name X."""
        found = []
        for piece in (x for x in split(nodes, ",") if x and texts(x) != [r"\dots"]):
            name = piece[0].parts[0] if piece[0].text in ("(", r"\{") else piece
            if not name or not starts_name(name[0]):
                place.refuse(f"{written(piece)} stands where only a name can")
            marks = [node for node in name if not is_index(node) and node.text != "("]
            reading = Expression(marks, Reader(), place)
            spelt, _, power = reading.name(reading.pop())
            if power or reading.rest or not spelt.isidentifier() or spelt in ("E", "pi"):
                place.refuse(f"{written(piece)} stands where only a name can, and e and π are none")
            found.append(spelt)
        return found

    def proposition(self, nodes: Nodes, place: Node) -> Formula:
        """A hypothesis or a condition, in which a comma means `and`."""
        if texts(nodes[:1]) == [r"\exists"] and (colon := find(nodes, ":")):
            return self._quantified(nodes[colon + 1 :], nodes[:colon])
        body, condition = with_condition([node for node in nodes if node.text != "&"])
        body = trimmed(body, *_BETWEEN)
        if condition:
            return self._conditional(body, condition)
        is_list = find(body, *LOGIC) is None
        pieces = listed(body) if is_list else [body]
        return conjoined([link.formula for piece in pieces for link in self.links(piece, place)])

    def links(self, nodes: Nodes, place: Node) -> list[Link]:
        """The relations that it states, each of which can be judged alone."""
        nodes = trimmed(nodes, *_BETWEEN)
        if not nodes:
            place.refuse("a relation is missing here")
        first, colon = nodes[0], find(nodes, ":")
        if first.text == r"\forall" and colon:
            return [Link(first, self._quantified(nodes[colon + 1 :], nodes[:colon]))]
        marks = texts(nodes).count(SURELY) if find(nodes, *ARROWS, r"\forall") is None else 0
        if marks == 1 or (marks and find(nodes, r"\or", r"\lor") is None):
            return self._almost_surely(nodes)
        if (arrow := find(nodes, *ARROWS)) is not None and r"\forall" not in texts(nodes[:arrow]):
            return [*self._implications(nodes)]
        words = [node for node in nodes if node.text in (r"\and", r"\or")]
        words = words or [n for n in nodes if n.text in (r"\land", r"\lor") and _has_two(nodes)]
        if len(kinds := {*texts(words)}) > 1 or (words and r"\forall" in texts(nodes)):
            words[0].refuse("these may be grouped in two ways: put brackets")
        if kinds & {r"\and", r"\land"}:
            return [link for part in split(nodes, *kinds) for link in self.links(part, words[0])]
        if kinds:
            parts = (self._joined(part, words[0]) for part in split(nodes, *kinds))
            return [Link(words[0], called("Or", *parts))]
        if first.text == r"\neg":
            return [Link(first, called("Not", self._joined(nodes[1:], first)))]
        if texts(nodes) in (["("], ["["]) and _states(first.parts[0]):
            return [Link(first, self.proposition(first.parts[0], first))]
        nodes = [node for node in nodes if node.text != GAP]
        if (verb := find(nodes, *VERBS)) is not None:
            return [Link(nodes[verb], about_laws(nodes, verb, self))]
        return [*self._chain(nodes)]

    def _almost_surely(self, nodes: Nodes) -> list[Link]:
        mark = nodes[texts(nodes).index(SURELY)]
        has_or = find(nodes, r"\or", r"\lor") is not None
        if r"\neg" in texts(nodes) or (has_or and mark is not nodes[-1]):
            mark.refuse("this may be said of the whole or of a part: put brackets")
        for before, after in pairwise(nodes):
            if before.text == SURELY and after.text not in (*_BETWEEN, *LOGIC):
                mark.refuse("this ends a statement: put a comma after it")
        links = self.links([node for node in nodes if node.text != SURELY], mark)
        words = [{*re.findall(r"\w+", link.formula.text)} for link in links]
        if not any(are_random := [each & self.names.declared["random"] for each in words]):
            mark.refuse("nothing here is random: list its random variables in a `random` comment")
        return [
            Link(sign, called("AlmostSurely", formula) if is_random else formula)
            for (sign, formula), is_random in zip(links, are_random, strict=True)
        ]

    def _joined(self, nodes: Nodes, place: Node) -> Formula:
        return conjoined([link.formula for link in self.links(nodes, place)])

    def _implications(self, nodes: Nodes) -> Iterator[Link]:
        """A ⇒ B ⇒ C is a chain, as on a blackboard. All that follows a ∀ is its own."""
        reach = find(nodes, r"\forall") or len(nodes)
        arrows = [node for node in nodes[:reach] if node.text in ARROWS]
        parts = split(nodes[:reach], *ARROWS)
        parts[-1] += nodes[reach:]
        if any(find(part, r"\and", ",") and _has_two(part) for part in parts[1:-1]):
            arrows[1].refuse("this may go on from the last arrow or start afresh: put brackets")
        sides = [self.proposition(part, arrows[0]) for part in parts]
        for arrow, (p, q) in zip(arrows, pairwise(sides), strict=True):
            both = [called("Implies", p, q), called("Implies", q, p)]
            kept = {r"\implies": both[:1], r"\impliedby": both[1:]}.get(arrow.text, both)
            yield Link(arrow, conjoined(kept))

    def _chain(self, nodes: Nodes) -> Iterator[Link]:
        signs = [node for node in nodes if node.text in (*RELATIONS, r"\in")]
        sides = split(nodes, *RELATIONS, r"\in")
        if not signs:
            self.number(nodes, nodes[0])
            nodes[0].refuse(f"{written(nodes)} is a number, where a relation is needed")
        if not sides[0]:
            signs[0].refuse("this has no left side: repeat it in the display")
        if texts(signs).count(r"\ne") > 1:
            signs[0].refuse(r"a chain of \ne may be about neighbours or all pairs: write each out")
        is_member = signs[-1].text == r"\in"
        values = [self._values(side, signs[0]) for side in sides[: len(sides) - is_member]]
        for sign, (left, right) in zip(signs, pairwise(values), strict=False):
            if sign.text not in RELATIONS:
                sign.unexpected()
            pairs = product(left, right)
            template = f"@ {RELATIONS[sign.text]} @"
            yield Link(sign, conjoined([built(template, SUM, *pair) for pair in pairs]))
        if is_member:
            yield Link(signs[-1], conjoined([*self._memberships(values[-1], sides[-1], signs[-1])]))

    def _values(self, side: Nodes, place: Node) -> list[Formula]:
        pieces = split(side, ",")
        if pieces[1:] and [r"\dots"] in map(texts, pieces):
            side[0].refuse(
                r"dots are not read in a list: write a_i > 0 \text{ for } i = 1, \dots, n"
            )
        if pieces[1:] and not all(map(is_name, pieces)):
            self.number(side, place)  # which says why not
        return [self.end(piece, place) for piece in pieces]

    def _memberships(self, values: list[Formula], nodes: Nodes, sign: Node) -> Iterator[Formula]:
        if is_choice(nodes):
            choices = [self.number(piece, sign) for piece in split(nodes[0].parts[0], ",")]
            for x in values:
                yield called("Or", *(built("@ == @", SUM, x, choice) for choice in choices))
            return
        among = members([], nodes, sign, self)
        for x in values:
            if among.is_whole and not self.names.is_integer(x.text):
                yield built("floor(@) == @", SUM, x, x)
            yield from among.bounds(x) or [built("@ == @", SUM, x, x)]

    def _conditional(self, body: Nodes, condition: Nodes) -> Formula:
        clauses = [*clauses_of(condition)]
        word, nodes = clauses[0]
        rest = [*body, *(node for each, part in clauses[1:] for node in (each, *part))]
        found = read_range(nodes, self) if word.text == r"\for" else None
        is_index = found is not None and (found.is_whole or are_subscripts(found.names, body))
        if word.text == r"\forall" or is_index:
            return self._quantified(rest, [word, *nodes])
        if found is not None and all(map(self.names.is_local, found.names)):
            word.refuse(
                f"no other formula has {found.names[0]}, so this may be about each or about one: "
                r"write \text{ for all } or \text{ if }"
            )
        return called("Implies", self.proposition(nodes, word), self.proposition(rest, word))

    def _quantified(self, body: Nodes, head: Nodes) -> Formula:
        word, found = head[0], read_range(head[1:], self)
        if found is None:
            word.refuse(r"write its range as i = 1, \dots, n, or as i \ge 1")
        if not (self.is_whole(found) or found.is_of_indices(body)):
            if word.text == r"\exists":
                word.refuse(r"\exists is read only over integers, as in \exists i \in [n]")
            return self._for_all_reals(body, word, found)
        with self.names.binding(*found.names):
            result = self.proposition(body, word)
        kind = "Exists" if word.text == r"\exists" else "ForAll"
        is_assumed = self.names.formula > 0 and find(body, *ARROWS) is None
        for name in reversed(found.names):
            elsewhere = re.search(rf"(?<!\[)\b{name}\b|\b{name}\b(?!\])", result.text)
            may_start = found.high or (is_assumed and elsewhere)
            if may_start and found.low is None and not found.is_whole:
                word.refuse(rf"say where {name} starts, as in \text{{ for all }} {name} \ge 0")
            result = ranged(kind, result, name, *found.whole_ends())
        self.indices.update(found.names)
        return result

    def _for_all_reals(self, body: Nodes, word: Node, found: Range) -> Formula:
        for name in found.names:
            is_index = self.names.is_integer(name) or name in self.indices
            if is_index or (found.is_whole is None and name in COUNTS):
                word.refuse(
                    f"{name} may be an integer or a real: list it in an `integers` comment, or "
                    rf"else rename it, or write {name} \in \mathbb{{R}}"
                )
            self.names.stands_as_number(name)
        result = self.proposition(body, word)
        values = (Formula(name, free=frozenset([name])) for name in found.names)
        if bounds := [bound for value in values for bound in found.bounds(value)]:
            result = called("Implies", conjoined(bounds), result)
        return built(f"ForAll(@, {', '.join(found.names)})", ATOM, result, binds=found.names)

    def is_whole(self, found: Range) -> bool:
        if found.is_whole is None:
            return all(map(self.names.is_integer, found.names))
        return found.is_whole


def clauses_of(condition: Nodes) -> Iterator[tuple[Node, list[Node]]]:
    """Each single condition, with the word that governs it: `for all x > 0 and y > 0` has two."""
    words = [node for node in condition if node.text in CONDITIONS]
    for word, part in zip(words, split(condition, *CONDITIONS)[1:], strict=True):
        part = trimmed(part, *_BETWEEN, r"\and")
        if (arrow := find(part, *ARROWS)) is not None:
            part[arrow].refuse("this may be in the condition or after it: put brackets")
        if find(part, r"\or") is not None:
            yield word, part
        elif part or word is words[-1]:
            pieces = [p for each in split(part, r"\and") for p in listed(trimmed(each, *_BETWEEN))]
            for place, piece in enumerate(pieces):
                is_further = place > 0 and (word is not words[-1] or not _is_simple(piece))
                if "=" in texts(piece) and split(piece, *RELATIONS)[2:]:
                    piece[0].refuse("this may define and then claim: write each relation out")
                if piece and is_further:
                    piece[0].refuse(
                        f"{written(piece)} may be one more condition or another claim: put "
                        r"\text{ if } before it, or give it a row of its own"
                    )
            yield from ((word, piece) for piece in pieces)


def _is_simple(relation: Nodes) -> bool:
    """Whether it only defines a name or bounds one, as conditions usually do."""
    sides = split(relation, *RELATING)
    if is_name(sides[0]) and find(relation, "=", r"\in") is not None:
        return True
    has_short_side = any(is_name(trimmed(side, "|")) for side in sides)
    return has_short_side and find(relation, "^", r"\sqrt", *FUNCTIONS, *BIG) is None


def listed(nodes: Nodes) -> list[list[Node]]:
    r"""The relations between commas and gaps. In `a, b > 0` and `i = 1, \dots, n` there is one."""
    pieces: list[list[Node]] = [[]]
    for place, node in enumerate(nodes):
        after = split(trimmed(nodes[place:], *_BETWEEN), ",", GAP) if node.text in _BETWEEN else []
        is_apart = node.text in (",", ";", GAP) and find(pieces[-1], *RELATING) is not None
        is_apart = is_apart and pieces[-1][-1].text not in RELATING
        related = next((k for k, piece in enumerate(after) if find(piece, *RELATING)), None)
        if is_apart and related is not None and all(map(is_name, after[:related])):
            if r"\dots" in texts(pieces[-1][-1:]) and related:
                pieces[-1].append(node)
                continue
            if node.text == "," and texts(nodes[place + 1 : place + 2]) != [GAP]:
                _require_two(node, pieces[-1], after[0])
            pieces.append([])
        elif node.text != GAP and (pieces[-1] or node.text != ","):
            pieces[-1].append(node)
    return pieces


def _require_two(comma: Node, before: Nodes, after: Nodes) -> None:
    left, right = split(before, *RELATING)[-1], split(after, *RELATING)[0]
    signs = {node.text for node in (*before, *after) if node.text in RELATING}
    is_one_way = signs <= {"<", r"\le"} or signs <= {">", r"\ge"}
    is_repeated = written(left) in map(written, split(after, *RELATING))  # as in X > t, Y > t
    if is_one_way and is_name(left) and is_name(right) and not is_repeated:
        comma.refuse(
            f"{written(left)}, {written(right)} may share both bounds or have one each: "
            r"write each relation out, with \text{ and } between"
        )


def _has_two(nodes: Nodes) -> bool:
    r"""Whether each part is a relation, so that \land is `and` and not a minimum."""
    return all(map(_states, split(nodes, r"\land", r"\lor", r"\and", ",")))


def _states(nodes: Nodes) -> bool:
    if texts(nodes) in (["("], ["["]):
        return _states(nodes[0].parts[0])
    return find(nodes, *RELATING, *LOGIC, SURELY) is not None
