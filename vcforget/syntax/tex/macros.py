"""The author's macros: how each kind is defined, and what a use of one stands for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from vcforget.syntax.tex.tokens import Stream, Token, spelt, tokenized


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token] = ()
    ends: Sequence[list[str]] = ()  # what ends each argument, if it is not one token or group
    opening: Sequence[str] = ()  # what must come before the first
    default: list[Token] | None = None  # of the first, if that is optional
    has_star: bool = False  # which changes only how it looks
    doubt: str = ""  # why its meaning is not known

    def used(self, use: Token, stream: Stream) -> list[Token] | None:
        """None if what follows does not fit the definition."""
        arguments = self._arguments(stream)
        if arguments is None:
            return None
        result, body = list[Token](), iter(self.body)
        for token in body:
            if token.text == "#" and (token := next(body, token)).text in arguments:
                result += arguments[token.text]
            else:
                result.append(token._replace(file=use.file, line=use.line, depth=use.depth + 1))
        return result

    def _arguments(self, stream: Stream) -> dict[str, list[Token]] | None:
        if self.has_star:
            stream.take("*")
        if not all(map(stream.take, self.opening)):
            return None
        arguments = {}
        for number, end in enumerate(self.ends, 1):
            if number == 1 and self.default is not None:
                found = stream.optional() if stream.peek() == "[" else self.default
            else:
                found = stream.until(end) if end else stream.argument()
            if found is None:
                return None
            arguments[str(number)] = found
        return arguments


Macros = Mapping[str, Macro]
Definitions = Iterator[tuple[str, Macro]]
TOO_INVOLVED = Macro(doubt="its definition is not one that vcforget follows")


def built_in(source: str) -> list[Token]:
    return [token._replace(is_final=True) for token in tokenized(source)]


def _name(stream: Stream) -> str:
    stream.take("*")
    stream.take(r"\expandafter")
    if stream.take(r"\csname"):
        return "\\" + spelt(stream.until([r"\endcsname"]) or [])
    return spelt(stream.argument())


def _with_arguments(stream: Stream) -> Macro:
    count, default = spelt(stream.optional() or []), stream.optional()
    ends: list[list[str]] = [[]] * (int(count) if count in [*"123456789"] else 0)
    return Macro(stream.argument(), ends, default=default)


def _command(stream: Stream, _: Macros) -> Definitions:
    yield _name(stream), _with_arguments(stream)


def _provided(stream: Stream, known: Macros) -> Definitions:
    yield from ((name, macro) for name, macro in _command(stream, known) if name not in known)


def _environment(stream: Stream, _: Macros) -> Definitions:
    name = _name(stream)
    yield rf"\begin{{{name}}}", _with_arguments(stream)
    yield rf"\end{{{name}}}", Macro(stream.argument())


def _document_command(stream: Stream, _: Macros) -> Definitions:
    name, kinds, body = _name(stream), spelt(stream.argument()).replace(" ", ""), stream.argument()
    yield name, TOO_INVOLVED if kinds.strip("m") else Macro(body, [[]] * len(kinds))


def _def(stream: Stream, _: Macros) -> Definitions:
    name, pattern = _name(stream), stream.until(["{"]) or []
    parts: list[list[str]] = [[]]
    for token in pattern:
        if token.text == "#":
            parts.append([])
        else:
            parts[-1].append(token.text)
    yield name, Macro(stream.until(["}"]) or [], [part[1:] for part in parts[1:]], parts[0])


def _expanded_def(stream: Stream, known: Macros) -> Definitions:
    for name, macro in _def(stream, known):
        is_plain = not any(token.text in known for token in macro.body)
        final = [token._replace(is_final=True) for token in macro.body]
        yield name, replace(macro, body=final) if is_plain else TOO_INVOLVED


def _let(stream: Stream, known: Macros) -> Definitions:
    name = _name(stream)
    stream.take("=")
    for old in stream.argument()[:1]:
        is_macro = old.text in known and not old.is_final
        yield name, known[old.text] if is_macro else Macro(old.beside(old.text))


def _operator(stream: Stream, _: Macros) -> Definitions:
    name = _name(stream)
    yield name, Macro([*built_in(r"\operatorname{"), *stream.argument(), *built_in("}")])


def _delimiter(stream: Stream, _: Macros) -> Definitions:
    name, left, right = _name(stream), stream.argument(), stream.argument()
    body = [*built_in(r"\left"), *left, *built_in(r"#2\right"), *right]
    yield name, Macro(body, [[], []], default=[], has_star=True)  # the first is a size


def _switch(stream: Stream, _: Macros) -> Definitions:
    name = _name(stream)
    yield name, Macro(built_in(r"\iffalse"))
    for value in ("true", "false"):
        yield f"\\{name[3:]}{value}", Macro(built_in(rf"\let{name}\if{value}"))


def _unfollowed(stream: Stream, _: Macros) -> Definitions:
    yield "\\" + _name(stream).removeprefix("\\"), TOO_INVOLVED  # \csdef takes it with no backslash


_DEFINERS = {
    _command: "newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd",
    _provided: "providecommand",
    _environment: "newenvironment renewenvironment",
    _document_command: "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand",
    _def: "def gdef",
    _expanded_def: "edef xdef",
    _let: "let LetLtxMacro NewCommandCopy RenewCommandCopy",
    _operator: "DeclareMathOperator",
    _delimiter: "DeclarePairedDelimiter",
    _switch: "newif",
    _unfollowed: "DeclarePairedDelimiterX DeclarePairedDelimiterXPP DeclareMathSymbol mathchardef "
    "newcommandx renewcommandx patchcmd apptocmd pretocmd appto preto g@addto@macro futurelet "
    "csdef csgdef csedef csxdef cslet csletcs letcs @namedef pgfmathsetmacro pgfmathtruncatemacro",
}
DEFINERS: dict[str, Callable[[Stream, Macros], Definitions]] = {
    f"\\{name}": definer for definer, names in _DEFINERS.items() for name in names.split()
}
