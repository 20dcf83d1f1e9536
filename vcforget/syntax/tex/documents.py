"""The displays of a document that a comment marks, each with what is in force around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from vcforget.syntax.tex.expanding import Expander
from vcforget.syntax.tex.tokens import Token, UnreadableError, spelt, tokenized
from vcforget.syntax.tex.words import opens_clause

_DISPLAY = re.compile(
    r"\\begin\{((?:equation|align|alignat|flalign|eqnarray|gather|multline|displaymath|dmath"
    r"|IEEEeqnarray)\*?)\}"
)
_MARK = re.compile(r"%(?:(false)|check(?:\s+by\s+(.+))?)")
_MAY_GO_ON = (
    "${}$ may belong to the condition before it, or be one more hypothesis: "
    "write the condition as one formula, or give this a comment of its own"
)
_FORMULA = re.compile(r"\$([^$]+)\$")


@dataclass(frozen=True)
class Declaration:
    """One of the things that an `integers`, `random`, `functions` or `given` comment lists."""

    keyword: str
    tokens: list[Token]


@dataclass(frozen=True)
class Display:
    tokens: list[Token]  # from what opens it to what closes it
    mark: Token
    is_false: bool
    by: list[str]
    in_force: list[Declaration]

    @property
    def labels(self) -> list[str]:
        return re.findall(r"\\label \{(.*?)\}", spelt(self.tokens))

    def holds(self, token: Token) -> bool:
        return any((token.file, token.line) == (own.file, own.line) for own in self.tokens)


@dataclass
class Document:
    displays: list[Display] = field(default_factory=list)
    unmarked: int = 0


def read_document(file: Path) -> Document:
    reader = _Reader(file)
    for token in reader.tokens:
        if token.text == r"\end{document}" and token.file == file:
            break
        reader.take(token)
    reader.require_no_mark("the document ends")
    if reader.unused is not None:
        raise UnreadableError(reader.unused, "no display after this comment is marked `check`")
    return reader.document


class _Reader:
    def __init__(self, file: Path) -> None:
        self._expander = Expander(file.parent)
        self.tokens = self._expander.expanded(self._expander.tokens_of(file))
        self.document = Document()
        self.unused: Token | None = None  # a declaration that no marked display has followed
        self._scopes: list[list[Declaration]] = [[]]  # one for each open environment
        self._mark: Token | None = None
        self._has_prose = False  # since the mark

    def require_no_mark(self, event: str) -> None:
        if self._mark is not None:
            raise UnreadableError(self._mark, f"this marks nothing: {event} before any display")

    def take(self, token: Token) -> None:
        text = token.text
        if text[0] == "%":
            self._comment(token)
        elif text == "$":
            self._dollar(token)
        elif text == r"\[":
            self._display(token, r"\]")
        elif text.startswith(r"\begin{"):
            if found := _DISPLAY.fullmatch(text):
                self._display(token, rf"\end{{{found[1]}}}")
            else:
                self._scopes.append([])
        elif text.startswith(r"\end{"):
            self.require_no_mark("an environment ends")
            del self._scopes[max(len(self._scopes) - 1, 1) :]
        elif text == r"\par" and self._has_prose:
            self.require_no_mark("the paragraph ends")
        elif text.isalnum():
            self._has_prose = True

    def _dollar(self, opening: Token) -> None:
        for place, token in enumerate(self.tokens):
            if token.text == "$" and not place:
                return self._display(opening, "$")
            if token.text in ("$", r"\par"):
                break
            if token.text[0] == "%" or token.text.startswith((r"\begin{", r"\end{")):
                self.take(token)  # so that a stray $ hides nothing
        self._has_prose = True

    def _display(self, opening: Token, end: str) -> None:
        tokens, depth = [opening], 0
        for token in self.tokens:
            if token.text[0] == "%":
                raise UnreadableError(token, "put this comment before the display, and not in it")
            if token.text == r"\par" and self._mark is None:
                return  # so that a stray \[ hides nothing
            tokens.append(token)
            depth += (token.text == "{") - (token.text == "}")
            if token.text == end and (end != "$" or depth <= 0):
                break
        else:
            return self.require_no_mark("the document ends")
        if end == "$":
            next(self.tokens, None)
        if self._mark is None or (found := _MARK.fullmatch(self._mark.text)) is None:
            self.document.unmarked += 1
            return
        by = [name.strip() for name in found[2].split(",")] if found[2] else []
        in_force = [each for scope in self._scopes for each in scope]
        self.document.displays.append(Display(tokens, self._mark, bool(found[1]), by, in_force))
        self._mark = self.unused = None

    def _comment(self, comment: Token) -> None:
        if comment.doubt:
            raise UnreadableError(comment, comment.doubt)
        if not comment.text.startswith(("%check", "%false")):
            self._scopes[-1] += self._declarations(comment)
            self.unused = self.unused or comment
        elif _MARK.fullmatch(comment.text):
            self.require_no_mark("another mark comes")
            self._mark, self._has_prose = comment, False
        else:
            raise UnreadableError(comment, "write `check`, `check by NAME, NAME` or `false` alone")

    def _declarations(self, comment: Token) -> Iterator[Declaration]:
        r"""Words between formulas stay with them: `$a_i > 0$ for $i \ge 1$` is one hypothesis."""
        keyword, rest = re.split(r"\b", comment.text[1:], maxsplit=2)[1:]
        is_bare = keyword != "given" and "$" not in rest
        first, *parts = _FORMULA.split(f"${rest}$" if is_bare else rest)
        if first.strip() or not parts or "$" in "".join(parts) or not rest:
            raise UnreadableError(comment, f"write each formula after `{keyword}` as $...$")
        sources, is_open = [""], False
        for formula, words in zip(parts[::2], parts[1::2], strict=True):
            if is_open and not sources[-1]:
                raise UnreadableError(comment, _MAY_GO_ON.format(formula))
            is_open = is_open or opens_clause(words)
            is_apart = words.strip(" \t,;.") in ("", "and")
            sources[-1] += formula if is_apart else rf"{formula}\text{{ {words} }}"
            sources += [""] * is_apart
        for source in filter(str.strip, sources):
            tokens = self._expander.expanded(tokenized(source, comment.file, comment.line))
            yield Declaration(keyword, [*comment.beside("$"), *tokens, *comment.beside("$")])
