"""How the rows and columns of a display make up statements, each with its conditions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from vcforget.syntax.tex.names import is_name, starts_name
from vcforget.syntax.tex.nesting import nested
from vcforget.syntax.tex.nodes import (
    ASIDE,
    PROSE,
    UNSEEN,
    WORDS,
    Node,
    Nodes,
    descendants,
    find,
    split,
    texts,
    trimmed,
    written,
)
from vcforget.syntax.tex.symbols import ARROWS, GAP, INDEPENDENT, RELATIONS, ROW, VERBS
from vcforget.syntax.tex.tokens import Stream, Token
from vcforget.syntax.tex.words import CONDITIONS, is_reason, require_no_condition

RELATING = (*RELATIONS, r"\in", ":=", *ARROWS, *VERBS)
_JOINING = (
    *(sign for sign in RELATING if sign != INDEPENDENT),
    "+",
    "-",
    r"\cdot",
    "*",
    "/",
    r"\and",
    r"\or",
    ":",
)
_GAPS, _STOPS = (GAP, "&"), (",", ".", ";")
_MAY_MULTIPLY = r"this row may multiply the last or start afresh: put \times or a comma between"
_PHRASE = re.compile(r"[^-+_^(]+(-+[^-+_^(]+)*(\(\w+\))?")  # words, and no formula


@dataclass
class Statement:
    """A chain of relations. Each condition holds from the row where it stands."""

    nodes: list[Node]
    conditions: list[tuple[int, list[Node]]] = field(default_factory=list)


@dataclass
class Layout:
    statements: list[Statement] = field(default_factory=list)
    rows: dict[Node, int] = field(default_factory=dict)
    labels: list[list[str]] = field(default_factory=list)  # of each row's equation
    asides: list[str] = field(default_factory=list)  # the words that were set aside


def laid_out(display: Sequence[Token]) -> Layout:
    opening, stream = display[0], Stream(display[1:-1])
    if "alignat" in opening.text or "IEEE" in opening.text:
        stream.argument()
    layout, is_one_formula = Layout(), "multline" in opening.text
    labels, columns, is_stopped = list[str](), 0, False
    for number, row in enumerate(split(nested(stream.rest()), ROW)):
        beside = list[Node]()
        row = without_remarks(_set_apart(row, beside), beside)
        labels += [node.value for node in beside if node.text == r"\label"]
        layout.labels.append(labels)
        labels = labels if is_one_formula or r"\nonumber" in texts(beside) else []
        layout.asides += [node.value for node in beside if node.text == ASIDE]
        layout.rows |= dict.fromkeys(row, number)
        body, condition = with_condition(row)
        if parts := [*_side_by_side(body)]:
            may_go_on = layout.statements and not (is_stopped and parts[0][0].text == "-")
            if may_go_on and _goes_on(layout.statements[-1].nodes, body, is_one_formula):
                if columns > 1:
                    parts[0][0].refuse(
                        "it is unclear what this row continues: repeat its left side"
                    )
                _require_no_open_condition(layout, number, parts[0][0])
                if parts[0][0].text == r"\implies":
                    _require_premise(layout, parts[0][0])
                _extend(layout.statements[-1].nodes, parts[0])
            else:
                is_indented = texts(row[:2]) == ["&", GAP] or find(body, *RELATING) is None
                if may_go_on and not is_stopped and row[0].text == "&" and is_indented:
                    parts[0][0].refuse(_MAY_MULTIPLY)
                layout.statements.append(Statement(parts[0]))
            layout.statements += map(Statement, parts[1:])
            columns, is_stopped = len(parts), _last(row) in _STOPS
        if condition:
            if not layout.statements:
                condition[0].refuse("this condition comes before any relation: put it after")
            layout.statements[-1].conditions.append((number, condition))
    if not layout.statements:
        Node("", opening).refuse("this display states no relation")
    return layout


def _require_no_open_condition(layout: Layout, row: int, sign: Node) -> None:
    """Only a new link goes on from a claim that has a condition beside it."""
    statement = layout.statements[-1]
    if row - 1 in dict(statement.conditions):
        is_beside = layout.rows.get(statement.nodes[-1]) == row - 1
        if not is_beside or sign.text not in RELATIONS:
            sign.refuse("this row may go on from the claim or its condition: put that on one row")


def _require_premise(layout: Layout, arrow: Node) -> None:
    """After a chain of several rows an arrow means `therefore`, and the chain is claimed too."""
    before = layout.statements[-1].nodes
    rows = {layout.rows.get(node) for node in before if node.text in RELATIONS}
    if len(rows) > 1 and find(before, *ARROWS, r"\and", r"\or", r"\forall") is None:
        arrow.refuse(
            "the rows above this arrow may be claimed or supposed: leave it out if claimed"
        )


def _set_apart(nodes: Nodes, beside: list[Node]) -> list[Node]:
    """Moves labels and tags, from any depth, to `beside`."""
    kept = []
    for node in nodes:
        if node.text in UNSEEN:
            beside.append(node)
        else:
            node.parts = [_set_apart(part, beside) for part in node.parts]
            kept.append(node)
    return kept


def without_remarks(row: list[Node], beside: list[Node]) -> list[Node]:
    """A remark ends its row."""
    for place, node in enumerate(row):
        if node.text not in (PROSE, *WORDS, "(", "["):
            continue
        before, rest = _last(row[:place]), trimmed(row[place:], *_GAPS, *_STOPS)
        is_apart = place > 0 and row[place - 1].text in (*_GAPS, *_STOPS)
        is_apart = is_apart and before not in (*_JOINING, *CONDITIONS)
        inside = node.parts[0] if node.text in ("(", "[") and rest == [node] else []
        if inside and inside[0].text in CONDITIONS and find(inside, ":") is None:
            return [*row[:place], *inside]
        if inside and is_apart and (_is_numbering(inside) or find(inside, PROSE, *WORDS) == 0):
            require_no_condition(node.token, written(inside))
            _require_no_factor(inside, is_set_off=bool(before) or inside[0].text == PROSE)
        elif node.text == PROSE or (node.text in WORDS and is_apart and not find(rest, *RELATING)):
            is_alone = all(each.text in (PROSE, *WORDS) for each in rest)
            if not is_alone and (not before or find(rest, *_GAPS) or rest[1].text in _JOINING):
                node.unexpected()
            is_enclosed = _is_enclosed(rest)
            require_no_condition(node.token, written(rest), is_set_off=is_enclosed)
            is_phrase = is_apart and node.text == PROSE and _PHRASE.fullmatch(node.value)
            is_set_off = bool(before and (is_phrase or row[place - 1].text == "&"))
            _require_no_factor(rest, is_set_off=is_set_off or is_enclosed)
        else:
            continue
        beside.append(Node(ASIDE, node.token, value=written(rest)))
        return row[:place]
    return row


def _require_no_factor(remark: Nodes, *, is_set_off: bool) -> None:
    """Upright letters may be a name, such as KL. Only a reason goes on into a formula."""
    first = remark[0]
    has_formula = not _is_numbering([n for n in remark if n.text not in (PROSE, *WORDS)])
    if not is_reason(first.value) and (has_formula or not is_set_off):
        first.refuse(
            rf"{written(remark)} may be a factor or a remark: put \cdot before a factor, and write "
            r"a reason as \quad\text{(by ...)}"
        )


def _is_enclosed(remark: Nodes) -> bool:
    opening = remark[0].value
    goes_on = not remark[1:] or opening.count("(") > opening.count(")")
    return goes_on and opening.startswith(("(", "[")) and written(remark).rstrip(".,")[-1] in ")]"


def _last(nodes: Nodes) -> str:
    return next((node.text for node in reversed(nodes) if node.text not in _GAPS), "")


def _is_numbering(nodes: Nodes) -> bool:
    return all(node.text in (*"0123456789.*", r"\star", r"\dagger") for node in nodes)


def with_condition(row: Nodes) -> tuple[list[Node], list[Node]]:
    r"""What it states, and its condition. A leading \forall stays, with a colon after its range."""
    row, start = [*row], 0
    first = trimmed(row, *_GAPS, *_STOPS)
    if first and first[0].text == r"\forall":
        commas = [place for place, node in enumerate(first) if node.text == ","]
        end = find(first, ":") or find(first, *_GAPS) or (commas or [0])[-1]
        if find(first, ":") or (end and find(first[end:], *RELATING)):
            head = trimmed(first[:end], *_GAPS, *_STOPS)
            tail = trimmed(first[end:], ":", *_GAPS, *_STOPS)
            row = [*head, replace(first[end], text=":"), *tail]
            start = len(head)
    for place, node in enumerate(row[start:], start):
        if node.text in CONDITIONS and _last(row[:place]) not in (*_JOINING, r"\neg"):
            return row[:place], trimmed(row[place:], *_GAPS, *_STOPS)
    for place, node in enumerate(row[start:], start):  # as in a_i > 0, \quad i = 1, \dots, n
        rest = trimmed(row[place:], *_GAPS, *_STOPS) if node.text in (*_GAPS, ",") else []
        rest = rest[0].parts[0] if texts(rest) == ["("] else rest
        is_range = texts(rest[1:2]) == ["="] and r"\dots" in texts(rest) and "," in texts(rest)
        if is_range and find(row[:place], *RELATING) is not None:
            return row[:place], [replace(node, text=r"\for"), *rest]
    return row, []


def _side_by_side(body: Nodes) -> Iterator[list[Node]]:
    """A comma or a gap parts two statements. A gap beside a sign only lines things up."""
    body, part, is_first = trimmed(body, *_GAPS, *_STOPS), list[Node](), True
    if r"\forall" in texts(body) and ":" in texts(body):  # the commas of its range part nothing
        end = len(body) - texts(body)[::-1].index(":")
        part, body = body[:end], body[end:]
    for place, node in enumerate(body):
        if node.text not in (*_GAPS, ",", ";"):
            part.append(node)
            continue
        after = trimmed(body[place:], *_GAPS, *_STOPS)
        is_whole = find(part, *RELATING) is not None
        if node.text == "," and not is_whole:
            part.append(node)  # as in a, b > 0
        elif not part or (node.text in _GAPS and _is_unfinished(part, after[0])):
            continue
        elif after[0].text in _JOINING and (node.text in _GAPS or after[0].text != "-"):
            if after[0].text == "-" and is_whole and find(after, *RELATING):
                node.refuse(r"this - may go on or start afresh: drop the gap, or put \text{ and }")
        else:
            yield _claim(part, is_first, is_last=False)
            part, is_first = [], False
    if part:
        yield _claim(part, is_first, is_last=True)


def _is_unfinished(part: Nodes, following: Node) -> bool:
    is_differential = r"\int" in texts(part) and "d" in (following.text, following.value)
    return is_differential or part[-1].text in (*_JOINING, ",")


def _claim(part: list[Node], is_first: bool, is_last: bool) -> list[Node]:
    """What stands beside a formula and is about a lone name or number may be its condition."""
    if is_first and is_last:
        return part
    sides = split(part, *RELATING)
    is_short = any(is_name(side) or not any(map(starts_name, descendants(side))) for side in sides)
    is_short = is_short and find(part, r"\sum", r"\prod", r"\int", r"\lim") is None
    if find(part, *ARROWS) is not None or not sides[1:] or (is_short and not is_first):
        part[0].refuse(
            f"{written(part)} is set apart, and may be a condition, a reason or a claim: put "
            r"\text{ for }, \text{ since } or \text{ and } between the parts, or close the gap"
        )
    return part


def _goes_on(before: Nodes, row: Nodes, is_one_formula: bool) -> bool:
    nodes = trimmed(row, *_GAPS, *_STOPS)
    first, relation = nodes[0], find(nodes, *RELATING)
    if before[-1].text in _JOINING:
        return True
    if first.text == "-" and relation and find(before, *RELATING) and not is_one_formula:
        if nodes[relation - 1].text == "&" and row[0] is first:
            return False
        first.refuse("this row may go on from the last or start afresh: end that row with the -")
    if is_one_formula and first.text not in _JOINING:
        first.refuse(_MAY_MULTIPLY)
    return first.text in _JOINING


def _extend(nodes: list[Node], more: list[Node]) -> None:
    """Some write the sign at both ends of a break."""
    if nodes[-1].text == more[0].text and more[0].text in _JOINING:
        if more[0].text == "-":
            more[0].refuse("a - at both ends of a break may be one sign or two: keep one")
        nodes.pop()
    nodes += more
