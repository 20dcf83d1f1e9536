"""Means, probabilities, laws and independence, as they are typeset."""

from dataclasses import replace

from vcforget.syntax.tex.cursor import Cursor, Grammar
from vcforget.syntax.tex.formulas import ATOM, POWER, SUM, Formula, built, called, conjoined, ranged
from vcforget.syntax.tex.names import is_name
from vcforget.syntax.tex.nodes import WORDS, Node, Nodes, find, split, texts, written
from vcforget.syntax.tex.ranges import Range, listed_ends, script_range
from vcforget.syntax.tex.symbols import IID, INDEPENDENT, RELATIONS

_OPENERS = ("(", "[", r"\{")
_SPELLINGS = {
    "E": "E",
    "Var": "Var var V",
    "Pr": "P Prob",
    "Cov": "Cov cov",
    "Normal": "N Normal",
    "Bernoulli": "Ber Bern Bernoulli",
    "Binomial": "Bin Binom Binomial",
    "Uniform": "U Unif Uniform",
    "Exponential": "Exp Exponential",
    "Poisson": "Poi Pois Poisson",
}
_MEANT = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_JOINS = {r"\cup": "Or", r"\cap": "And"}
_OPERATORS = ("E", "Var", "Pr", "Cov")
_LIKE_A_SCALE = {"Normal": (r"\sigma", "s"), "Exponential": (r"\theta", r"\beta", r"\mu", r"\tau")}


def _word(node: Node) -> str:
    if node.text in (r"\mathbb", r"\mathbf", r"\mathcal"):
        return written(node.parts[0])
    return node.value if node.text in WORDS else node.text


def operator_at(reading: Cursor, place: int) -> str | None:
    """An italic E or P is one only before what could not be its factor."""
    node, *after = reading.nodes[place : place + 2]
    if node.text == r"\mathcal":
        return None
    if node.text in ("E", "P"):
        inside = after[0].parts[0] if after and after[0].text in _OPENERS else []
        is_mean = texts(after) == ["["] and not reading.names.is_number("𝐸")
        is_chance = find(inside, *RELATIONS, r"\in") is not None
        return _MEANT[node.text] if (is_mean if node.text == "E" else is_chance) else None
    name = "Pr" if node.text == r"\Pr" else _MEANT.get(_word(node))
    return name if name in _OPERATORS and len(node.text) > 1 else None


def mean(reading: Cursor, node: Node) -> Formula:
    kind, shown = operator_at(reading, reading.at - 1), written([node])
    if any(reading.scripts()):
        node.refuse(
            f"a mark on {shown} may change what is averaged. {shown} alone is over everything, and "
            r"\mathbb{E}[x \mid \mathcal{F}_t] is given the past"
        )
    if reading.peek() not in _OPENERS:
        if kind not in ("E", "Var"):
            node.refuse(f"put brackets after {shown}")
        body = reading.factor()
        if body.is_loose or reading.peek() in ("/", r"\cdot", "*") or _has_other_factor(reading):
            node.refuse(f"what follows may be inside the {shown} or outside: write {shown}[...]")
        return replace(built(f"{kind}[@]", ATOM, body), reaching=body.reaching, is_random=False)
    bracket = reading.pop()
    inside, past = _conditioned(bracket, reading.reader)
    if kind == "Pr":
        parts = [_event(inside, node, reading.reader)]
    else:
        pieces = split(inside, ",") if kind == "Cov" else [inside]
        parts = [reading.reader.number(piece, node) for piece in pieces]
    is_plain = is_name(inside) or (inside[-1].text == "^" and parts[0].binding >= POWER)
    is_closed = kind != "E" or (is_plain and bracket.text == "[")  # the brackets group nothing
    if not is_closed and reading.peek() == "^":
        node.refuse(f"this power may be inside: write {shown}[(x)^2] or ({shown}[x])^2")
    if not is_closed and bracket.text == "(" and _has_other_factor(reading):
        node.refuse(f"what follows may be inside the {shown} or outside: write {shown}[...]")
    template = ", ".join("@" * len(parts)) + " | @" * len(past)
    template = f"E[{template}]" if kind == "E" else f"{kind}({template})"
    may_reach_on = not (is_closed or past or _is_set_off(reading, bracket))
    result = built(template, ATOM, *parts, *past)
    return reading.scripted(node, replace(result, is_random=bool(past), may_reach_on=may_reach_on))


def _event(nodes: Nodes, place: Node, reader: Grammar) -> Formula:
    if len(joins := {*texts(nodes)} & {*_JOINS}) == 1:
        events = [_event(piece, place, reader) for piece in split(nodes, *joins)]
        return called(_JOINS[joins.pop()], *events)
    return reader.proposition(nodes[0].parts[0] if texts(nodes) == [r"\{"] else nodes, place)


def _is_set_off(reading: Cursor, bracket: Node) -> bool:
    r"""Whether one more mean follows this one, or a \cdot after brackets that only it has."""
    if reading.peek() == r"\cdot":
        return bracket.text == "[" and texts(reading.rest[1:2]) != ["["]
    return reading.has_factor() and not _has_other_factor(reading)


def _has_other_factor(reading: Cursor) -> bool:
    return reading.has_factor() and operator_at(reading, reading.at) is None


def _conditioned(bracket: Node, reader: Grammar) -> tuple[Nodes, list[Formula]]:
    """What stands before a bar, and the past after it."""
    inside = bracket.parts[0]
    bars = [place for place, node in enumerate(inside) if node.text == "|"]
    bar = find(inside, r"\mid") or (bars[-1] if len(bars) % 2 else None)
    if not bar:
        return inside, []
    given = inside[bar + 1 :]
    scripts = {node.text: node.parts[0] for node in given[1:] if node.text in ("_", "^")}
    is_past = bool(given) and given[0].text in (r"\mathcal", r"\mathscr")
    is_past = is_past and written(given[0].parts[0]) == "F" and len(scripts) == len(given) - 1
    if not is_past or "_" not in scripts:
        inside[bar].refuse(
            r"after this bar only \mathcal{F}_t can stand, which is every random sequence up to t. "
            r"For A given an event B write \frac{\Pr(A, B)}{\Pr(B)}"
        )
    seen = reader.names_of(scripts.get("^", []), given[0])
    return inside[:bar], [
        called("Past", reader.number(scripts["_"], given[0]), *map(Formula, seen))
    ]


def about_laws(nodes: Nodes, place: int, reader: Grammar) -> Formula:
    """A statement whose verb is at this place."""
    verb, before, after = nodes[place], nodes[:place], nodes[place + 1 :]
    if verb.text == r"\perp":
        sides = [side for side in split(nodes, r"\perp") if side]
        if len(sides) != 2 or "," in texts(nodes):
            verb.refuse(r"this may be in pairs or mutual: write X, Y, Z \text{ are independent}")
        return called("Independent", *(reader.number(side, verb) for side in sides))
    members, among = _family(before, verb, reader)
    said = []
    if verb.text in (INDEPENDENT, IID):
        if among is not None:
            said.append(ranged("Independent", members[0], among.names[0], *among.whole_ends()))
        elif members[1:]:
            said.append(called("Independent", *members))
        else:
            verb.refuse(
                r"say which terms are independent, as in X_1, \dots, X_n or (X_i)_{i \ge 1}"
            )
    if verb.text == INDEPENDENT:
        return after[0].unexpected() if after else said[0]
    for x in members:
        each = built("@ ~ @", SUM, x, _law(after, verb, reader))
        said.append(ranged("ForAll", each, among.names[0], *among.whole_ends()) if among else each)
    return conjoined(said)


def _family(nodes: Nodes, verb: Node, reader: Grammar) -> tuple[list[Formula], Range | None]:
    r"""X, Y or X_1, \dots, X_n or (X_i)_{i=1}^n: its members, or one with its range."""
    nodes = nodes[0].parts[0] if texts(nodes) == [r"\{"] else nodes
    pieces = split(nodes, ",")
    scripts = {node.text: node for node in nodes[1:] if node.text in ("_", "^")}
    if "_" in scripts and nodes[0].text in _OPENERS and len(scripts) == len(nodes) - 1:
        among = script_range(scripts["_"], scripts.get("^"), reader)
        if among is None or among.names[1:]:
            verb.refuse(r"write its range as in (X_i)_{i=1}^n")
        with reader.names.binding(*among.names):
            return [reader.number(nodes[0].parts[0], verb)], among
    if [r"\dots"] not in map(texts, pieces):
        return [reader.number(piece, verb) for piece in pieces], None
    terms = [piece for piece in pieces if texts(piece) != [r"\dots"]]
    if (
        not all(x and x[-1].text == "_" for x in terms)
        or len({written(x[:-1]) for x in terms}) != 1
    ):
        verb.refuse(r"these dots leave the terms to be guessed: write X_1, \dots, X_n")
    indices = [n for x in nodes for n in (x.parts[0] if x.text == "_" else [x] * _is_mark(x))]
    index = next(name for name in ("i", "j", "k", "l", "ii") if not reader.names.is_taken(name))
    (stem,) = reader.names_of(terms[0][:-1], verb)
    reader.names.sequences.add(stem)
    return [Formula(f"{stem}[{index}]")], Range([index], *listed_ends(indices, verb, reader))


def _is_mark(node: Node) -> bool:
    return node.text in (",", r"\dots")


def _law(nodes: Nodes, verb: Node, reader: Grammar) -> Formula:
    law = _MEANT.get(_word(nodes[0])) if texts(nodes[1:]) in (["("], ["["]) else None
    if law is None or law in _OPERATORS:
        verb.refuse(
            r"after \sim comes a law, such as \mathcal{N}(0, 1) or \mathrm{Bernoulli}(p). "
            r"For asymptotics write a \lim"
        )
    inside = nodes[1].parts[0]
    if law == "Uniform" and texts(inside) in (["["], ["("]):
        inside = inside[0].parts[0]
    *first, last = split(inside, ",")
    is_rate = law == "Exponential" and texts(last[1:2]) == ["="] and _word(last[0]) == "rate"
    parameters = [reader.number(piece, verb) for piece in (*first, last[2 * is_rate :])]
    is_doubtful = is_name(last) and last[0].text in _LIKE_A_SCALE.get(law, ())
    if law == "Exponential" and is_doubtful:
        verb.refuse(
            rf"{written(last)} may be a rate or a mean: write \mathrm{{rate}} = before a rate"
        )
    if law == "Normal" and first:
        parameters[-1] = built("sd=@", SUM, _deviation(last, nodes[0], reader, is_doubtful))
    return called(law, *parameters)


def _deviation(variance: Nodes, name: Node, reader: Grammar, is_doubtful: bool) -> Formula:
    whole = reader.number(variance, name)
    if whole.text == "1" or (whole.binding == POWER and whole.text.endswith("**2")):
        base = replace(whole, text=whole.text.removesuffix("**2"), binding=ATOM)
        return base if base.text[0].isdigit() else called("Abs", base)
    if is_doubtful or _word(name) == "Normal":
        name.refuse(
            f"{written(variance)} may be a variance or a standard deviation: write "
            r"\mathcal{N}(\mu, \sigma^2), or \mathcal{N}(\mu, v) for the variance v"
        )
    return called("sqrt", whole)
