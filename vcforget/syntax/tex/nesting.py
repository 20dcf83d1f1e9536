"""A formula as it is typeset: a tree, without what changes only how it looks.

Braces are invisible, so {a + b}^2 is a + b², as it is on the page.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from vcforget.syntax.tex.nodes import ASIDE, PROSE, UNSEEN, Node, unread_words
from vcforget.syntax.tex.symbols import (
    ACCENTS,
    BRACKETS,
    FONTS,
    FUNCTIONS,
    GAP,
    IID,
    IN_A_NUMBER,
    INDEPENDENT,
    RELATIONS,
    ROW,
    SURELY,
    SYNONYMS,
)
from vcforget.syntax.tex.tokens import Stream, Token, UnreadableError, spelt
from vcforget.syntax.tex.words import connectives, is_conditional, require_no_condition

MAX_TOKENS = 5000

_ARGUMENTS = {
    **dict.fromkeys([r"\frac", r"\binom"], 2),
    **dict.fromkeys(["^", "_", r"\sqrt", *ACCENTS, *FONTS], 1),
}
_SPACES = (r"\,", r"\:", r"\;", r"\>", "\\ ", "~", r"\thinspace", r"\enspace")
_IGNORED = re.compile(
    r"\\(!|(display|text|script)style|(no)?limits|qed(here)?|(allow|no|display)break|relax|xspace"
    r"|(math)?strut|(begin|end)group|(begin|end)\{\}|small|footnotesize|protect|par"
    r"|[be]group|aftergroup)"
)
_HIDDEN = re.compile(r"\\([hv]?phantom|color|textcolor|vspace)")  # their first argument is
_SHOWN = re.compile(
    r"\\(boxed|ensuremath|math(op|rel|bin|ord|open|close|[lrc]lap)|smash|lefteqn|shove(left|right))"
)
_SIZE = re.compile(r"\\(?:m?(l)eft|m?(r)ight|middle|[bB]igg?(?:(l)|(r)|m)?)")
_ONE_NUMBER = re.compile(r"\\begin\{(split|aligned|alignedat|gathered|multlined)\}")
_LENGTH = re.compile(r"-?[\d.]+ *[a-z]{2}|-?[\d.]*\\(jot|\w*skip\w*)|[tbc]")
_ANOTHER_RELATION = re.compile(
    r"(\\\w+)?[{ ]*(def|[dDpP?+]|law|st|i?cx|\\(Delta|triangle|cdot))[.} ]*"
)
_SWITCHES = {r"\rm": r"\mathrm", r"\cal": r"\mathcal", r"\bf": r"\mathbf", r"\it": r"\mathit"}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_OPERATORS = (*FUNCTIONS, r"\ln", r"\max", r"\min", r"\lim", r"\Pr")
_CASES = r"\begin{cases}"
_OPENERS, _CLOSERS = {*BRACKETS, _CASES}, {*BRACKETS.values(), r"\end{cases}"}


def nested(tokens: Sequence[Token]) -> list[Node]:
    if len(tokens) > MAX_TOKENS:
        raise UnreadableError(tokens[0], f"a display may have {MAX_TOKENS:,} tokens")
    return _bracketed(_flat(tokens))


def _bracketed(flat: Sequence[Node]) -> list[Node]:
    """Any closer ends any opener, as in (0, 1]. A bracket may run over several rows."""
    outside: list[Node] = []
    opened: list[Node] = []
    for node in flat:
        if node.text in _CLOSERS:
            if not opened:
                node.refuse(f"this {node.text} closes nothing")
            opened.pop().value = node.text
        elif not opened:
            outside.append(node)
        elif opened[-1].text == _CASES or node.text not in (ROW, "&", GAP):
            opened[-1].parts[0].append(node)
        if node.text in _OPENERS and not node.parts:
            node.parts = [[]]
            opened.append(node)
    if opened:
        opened[-1].refuse(f"this {opened[-1].text} is never closed")
    return outside


def _flat(tokens: Sequence[Token]) -> list[Node]:
    stream, nodes = Stream(tokens), list[Node]()
    spaces = list[str]()
    while stream:
        token = stream.pop()
        if token.text == " " or token.text in _SPACES:
            spaces.append(token.text)
        elif token.text in _SWITCHES:
            opening = token.beside(_SWITCHES[token.text], "{")
            stream.push([*opening, *stream.rest(), *token.beside("}")])
        elif token.text in _INFIX:
            node = Node(_INFIX[token.text], token)
            node.parts = [_argument(node, nodes), _argument(node, _flat(stream.rest()))]
            return [node]
        elif new := _read(token, stream):
            new[0].space = "".join(spaces)
            is_wide = len(spaces) - spaces.count(" ") > 1
            if new[0].text in (SURELY, INDEPENDENT):  # they end a statement, however far off
                nodes, is_wide = nodes[: len(nodes) - _trailing(nodes)], False
            nodes += [Node(GAP, token), *new] if is_wide else new
            spaces.clear()
    return nodes


def _trailing(nodes: Sequence[Node]) -> int:
    return len([*takewhile(lambda node: node.text in (GAP, "&", ","), reversed(nodes))])


def _read(token: Token, stream: Stream) -> list[Node]:
    """What this token and its arguments put on the page."""
    node = Node(text := SYNONYMS.get(token.text, token.text), token)
    if token.doubt:
        node.unexpected()
    if text == "{":
        stream.push([token])
        if spelt(group := stream.argument()) == ",":
            node.refuse(IN_A_NUMBER)
        return _flat(group)
    if text in _ARGUMENTS:
        return [_with_arguments(node, stream)]
    if text in (":", r"\not") and stream.take("="):
        return [Node(":=" if text == ":" else r"\ne", token)]
    if text[0] != "\\":
        return [node]
    if text in (PROSE, r"\mathrm", r"\mathit"):
        stream.take("*")
        return _words(node, stream.argument())
    if size := _SIZE.fullmatch(text):
        return _delimiter(size[size.lastindex] if size.lastindex else "", stream)
    if text in (r"\tag", r"\intertext", r"\overset", r"\underbrace", r"\label"):
        return _annotated(node, stream)
    return _arranged(node, stream)


def _with_arguments(node: Node, stream: Stream) -> Node:
    root = stream.optional() if node.text == r"\sqrt" else None
    for _ in range(_ARGUMENTS[node.text]):
        first = stream.single()
        node.parts.append(_argument(node, _read(first[0], stream) if first else []))
    node.parts += [_argument(node, _flat(root))] if root else []
    return node


def _argument(command: Node, flat: Sequence[Node]) -> list[Node]:
    if all(node.text in (GAP, *UNSEEN) for node in flat):
        command.refuse(f"{command.token.text} lacks an argument")
    return [node for node in _bracketed(flat) if node.text != GAP]


def _delimiter(side: str, stream: Stream) -> list[Node]:
    for token in stream.single():
        text = SYNONYMS.get(token.text, token.text)
        if text in ("<", ">"):
            Node(r"\langle", token).unexpected()
        if text in ("|", r"\lvert", r"\rvert") and side:
            return [Node(rf"\{side}vert", token)]
        stream.push([] if text == "." else [token])
    return []


def _words(node: Node, tokens: list[Token]) -> list[Node]:
    r"""A name such as \mathrm{emp}, words that we know such as `for all`, or else prose."""
    node.value = spelt(tokens)
    if (operator := f"\\{node.value}") in _OPERATORS:
        return [Node(SYNONYMS.get(operator, operator), node.token)]
    pieces: list[list[Token]] = [[]]  # words, a formula, words and so on
    for token in tokens:
        if token.text in ("$", r"\(", r"\)"):
            pieces.append([])
        else:
            pieces[-1].append(token)
    if (known := connectives([*map(spelt, pieces[::2])])) is not None:
        formulas = [*map(_flat, pieces[1::2]), []]
        said = ([Node(word, node.token) for word in words] for words in known)
        return [
            each for pair in zip(said, formulas, strict=False) for part in pair for each in part
        ]
    is_spaced = node.text == PROSE and any(token.text == " " for token in tokens)
    if re.fullmatch(r"[A-Za-z]([A-Za-z\d]|\\_)*", node.value) and not is_spaced:
        name = node.value.replace(r"\_", "_")
        return [Node(r"\textrm" if node.text == PROSE else node.text, node.token, value=name)]
    if node.text != PROSE and not re.search(r"[A-Za-z]{2}", re.sub(r"\\\w+", "", node.value)):
        return _flat(tokens)
    return [Node(PROSE, node.token, value=node.value)]


def _annotated(node: Node, stream: Stream) -> list[Node]:
    stream.take("*")
    first = stream.argument()
    if node.text == r"\label":
        return [Node(node.text, node.token, value=spelt(first))]
    if node.text == r"\underbrace":
        has_note = stream.take("_") or stream.take("^")
        note = stream.argument() if has_note else []
        note += stream.argument() if note[-1:] and note[-1].text == PROSE else []
        if is_conditional(spelt(note)):  # otherwise it names or bounds the part, and adds nothing
            node.refuse(unread_words(spelt(note)))
        return _flat(first)
    beneath = _flat(stream.argument()) if node.text == r"\overset" else []
    letters = re.sub(r"\\[a-z]+|\W", "", spelt(first))
    if letters == "iid" and [each.text for each in beneath] == [r"\sim"]:
        return [Node(IID, node.token)]
    require_no_condition(node.token, spelt(first))
    if node.text == r"\overset":
        is_another = _ANOTHER_RELATION.fullmatch(spelt(first))
        if is_another or not beneath or beneath[0].text not in (*RELATIONS, r"\implies", r"\iff"):
            node.refuse(f"{spelt(first)} may change the meaning of what it stands on: leave it out")
    return [*beneath, Node(ASIDE, node.token, value=spelt(first))]


def _arranged(node: Node, stream: Stream) -> list[Node]:
    text = node.text = node.text.replace("{dcases}", "{cases}")
    if text == ROW or _ONE_NUMBER.fullmatch(text):
        stream.take("*")
        if (option := stream.optional()) is not None and not _LENGTH.fullmatch(spelt(option)):
            stream.push([*node.token.beside("["), *option, *node.token.beside("]")])
    if found := _ONE_NUMBER.fullmatch(text):
        if found[1] == "alignedat":
            stream.argument()
        rows = _flat(stream.until([rf"\end{{{found[1]}}}"]) or [])
        unnumbered = Node(r"\nonumber", node.token)
        return [each for row in rows for each in ([unnumbered, row] if row.text == ROW else [row])]
    if text.startswith(r"\begin{") and text not in (_CASES, r"\begin{}"):
        node.refuse(f"{text} is not read: there are no matrices, and cases go in {_CASES}")
    if text == r"\hspace":
        stream.take("*")
        return [] if spelt(stream.argument()).startswith("-") else [Node(GAP, node.token)]
    if text in (r"\eqref", r"\ref", r"\cref", r"\Cref", r"\cite"):
        return [Node(PROSE, node.token, value=f"({text}{{{spelt(stream.argument())}}})")]
    if _SHOWN.fullmatch(text):
        return _flat(stream.argument())
    if _HIDDEN.fullmatch(text):
        stream.optional()
        stream.argument()
        return []
    return [] if _IGNORED.fullmatch(text) else [node]
