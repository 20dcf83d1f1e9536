"""TeX's tokens, each with the place where it was typed."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from vcforget.errors import InputError

KEYWORDS = ("check", "false", "given", "integers", "random", "functions")  # of our comments
END_OF_FILE = r"\end of file"  # no typed command has a space
_VERBATIM = r"[vV]erbatim\*?|lstlisting|minted|comment|filecontents\*?"
_TOKEN = re.compile(
    r"(?P<verbatim>\\(?:verb\*?|lstinline)(?P<fence>[^a-zA-Z\s*\[{]).*?(?P=fence)"
    r"|\\(?:url|href)\{[^{}\n]*\}"
    rf"|\\begin *\{{(?P<name>{_VERBATIM})\}}[\s\S]*?(?:\\end *\{{(?P=name)\}}|\Z))"
    r"|%+(?P<comment>.*)(?:\n[ \t]*+(?!\n))?"
    r"|(?P<word>\\[a-zA-Z@]+)(?:[ \t]*+\n?+[ \t]*+(?!\n))?"
    r"|(?P<space>\s+)|\\[\s\S]|[\s\S]"
)
_COMMENT = re.compile(r"\s*([\w-]+)\s*([^\w\s]*)\s*((\w*)(?:\\.|[^%])*)")  # up to one more %


class Token(NamedTuple):
    """A character, a command with its backslash, or a comment of ours after a %."""

    text: str
    file: Path
    line: int
    depth: int = 0  # how many macros it came through
    is_final: bool = False  # it has LaTeX's own meaning, whatever the author has redefined since
    doubt: str = ""  # why its meaning is not known

    def beside(self, *texts: str) -> list["Token"]:
        return [Token(text, self.file, self.line, self.depth, is_final=True) for text in texts]


class UnreadableError(InputError):
    def __init__(self, token: Token, reason: str) -> None:
        super().__init__(f"{token.file}:{token.line}: {reason}" if token.file.name else reason)
        self.token, self.reason = token, reason


def tokenized(source: str, file: Path = Path(), line: int = 1) -> Iterator[Token]:
    for found in _TOKEN.finditer(source):
        text, kind = found[0], found.lastgroup
        if kind == "comment":
            yield from _ours(Token(found[kind], file, line))
        elif kind == "space":
            yield Token(r"\par" if text.count("\n") > 1 else " ", file, line)
        elif kind == "verbatim":
            yield Token(r"\verb", file, line, is_final=True)
        else:
            yield Token(found["word"] or text.replace("\n", " "), file, line)
        line += text.count("\n")


def _ours(comment: Token) -> Iterator[Token]:
    """A comment that was meant for us must not pass for an ordinary one."""
    if (found := _COMMENT.match(comment.text)) is None:
        return
    name, sign, rest, keyword = found.groups()
    colon = sign.startswith(":")
    if name.lower() == "vcforget":
        is_meant = colon or keyword in KEYWORDS
    else:
        is_near = keyword in KEYWORDS and SequenceMatcher(None, name, "vcforget").ratio() > 0.7
        is_meant = colon and is_near
    if is_meant:
        is_right = name == "vcforget" and sign == ":" and keyword in KEYWORDS
        doubt = f"write `% vcforget: WORD`, where WORD is one of {', '.join(KEYWORDS)}"
        yield comment._replace(text=f"%{rest.strip()}", doubt="" if is_right else doubt)


def spelt(tokens: Iterable[Token]) -> str:
    texts = (t.text + " " * (t.text[0] == "\\" and t.text[-1].isalpha()) for t in tokens)
    return "".join(texts).strip()


class Stream:
    """Tokens that are still to be read, from which arguments are taken as TeX takes them."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._rest = [*tokens][::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def pop(self) -> Token:
        return self._rest.pop()

    def push(self, tokens: list[Token]) -> None:
        self._rest += reversed(tokens)

    def peek(self) -> str:
        """What comes next but for spaces."""
        return next((token.text for token in reversed(self._rest) if token.text != " "), "")

    def take(self, text: str) -> bool:
        if is_next := self.peek() == text:
            self.single()
        return is_next

    def single(self) -> list[Token]:
        while self._rest and self._rest[-1].text != END_OF_FILE:
            if (token := self.pop()).text != " ":
                return [token]
        return []

    def argument(self) -> list[Token]:
        if self.peek() == "}":
            return []
        first = self.single()
        if not first or first[0].text != "{":
            return first
        if (inside := self.until(["}"])) is None:
            raise UnreadableError(first[0], "this { is never closed")
        return inside

    def rest(self) -> list[Token]:
        found, self._rest = self._rest[::-1], []
        return found

    def word(self) -> list[Token]:
        found = []
        while self._rest and self._rest[-1].text[0] not in " \\%}":
            found.append(self.pop())
        return found

    def optional(self) -> list[Token] | None:
        return self.until(["]"]) if self.take("[") else None

    def until(self, end: list[str]) -> list[Token] | None:
        """What comes before `end` outside braces. If it never comes, nothing is taken."""
        depth, rest = 0, self._rest
        for place in reversed(range(len(rest))):
            text, last = rest[place].text, place + 1 - len(end)
            if (
                not depth
                and text == end[0]
                and [t.text for t in rest[last : place + 1]] == end[::-1]
            ):
                found = rest[:place:-1]
                del rest[last:]
                return found
            depth += (text == "{") - (text == "}")
            if depth < 0 or text == END_OF_FILE:
                break
        return None
