"""What TeX would go on to typeset: macros expanded, files read in, and false branches left out."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator
from pathlib import Path

from vcforget.errors import InputError
from vcforget.syntax.tex.macros import DEFINERS, Macro, built_in
from vcforget.syntax.tex.symbols import FUNCTIONS, GREEK, RELATIONS, SYNONYMS
from vcforget.syntax.tex.tokens import END_OF_FILE, Stream, Token, UnreadableError, spelt, tokenized

MAX_DEPTH, MAX_EXPANDED, MAX_BYTES, MAX_FILES = 50, 500_000, 5_000_000, 1000

# These are macros in LaTeX, so \frac\top2 takes all of \top. After ^ or \sqrt, TeX takes one token.
_WHOLE_ARGUMENTS = {
    **dict.fromkeys(
        ["frac", "dfrac", "tfrac", "nicefrac", "binom", "dbinom", "tbinom"], "{#1}{#2}"
    ),
    **dict.fromkeys(["text", "mathrm", "hat", "bar", "tilde"], "{#1}"),
}
_LATEX = {
    name: Macro(built_in(name))
    for name in (*FUNCTIONS, *GREEK, *RELATIONS, *SYNONYMS, r"\max", r"\min")
    if name[0] == "\\" and name[1:].isalpha()
} | {
    f"\\{name}": Macro(built_in(f"\\{name}{arguments}"), [[]] * arguments.count("#"))
    for name, arguments in _WHOLE_ARGUMENTS.items()
}
_SUFFIXES = {
    **dict.fromkeys([r"\input", r"\include", r"\subfile", r"\InputIfFileExists"], ".tex"),
    **dict.fromkeys([r"\import", r"\subimport"], ".tex"),
    **dict.fromkeys([r"\usepackage", r"\RequirePackage"], ".sty"),
    **dict.fromkeys([r"\documentclass", r"\LoadClass"], ".cls"),
}
_DECLARING = ("%given", "%integers", "%random", "%functions")
_TRUTH = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
_CHOOSES = re.compile(r"\\@?[iI]f(?!f$)")
_FENCES = ("$", r"\[", r"\]", r"\(", r"\)", r"\par")  # of a formula
_UNDECIDED = "vcforget cannot decide this condition"
_MOST_GROUPS = 255  # inside one another, as in TeX
_IN_DOUBT = "it is defined under a condition that vcforget cannot decide"


class Expander:
    """Nothing is run, and only files inside `folder` are read."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder, self._macros = folder, ChainMap[str, Macro](dict(_LATEX))
        self._branches: list[bool] = []  # of the open conditionals, whether each was decided
        self._read: list[Path] = []
        self._open: list[tuple[Path, int]] = []  # each with the number of branches around it
        self._expanded = self._bytes = 0
        self._is_preamble, self._is_in_formula = True, False

    def tokens_of(self, file: Path) -> list[Token]:
        try:
            self._bytes += file.stat().st_size
            if self._bytes > MAX_BYTES or len(self._read) >= MAX_FILES:
                raise InputError(f"a document may have {MAX_BYTES:,} bytes in {MAX_FILES} files")
            # A letter in another encoding does no harm in prose, and is refused in a formula.
            source = file.read_text("utf-8-sig", errors="replace")
        except OSError as error:
            raise InputError(f"{file} cannot be read: {error.strerror}") from None
        self._read.append(file.resolve())
        self._open.append((file.resolve(), len(self._branches)))
        return [*tokenized(source, file), Token(END_OF_FILE, file, 0)]

    def expanded(self, tokens: Iterable[Token]) -> Iterator[Token]:
        r"""\begin{name} and \end{name} come as one token, with no name if it is the author's."""
        stream = Stream(tokens)
        while stream:
            token = stream.pop()
            if token.text in _FENCES and not (token.text == "$" == stream.peek()):
                self._is_in_formula = token.text != r"\par" and not self._is_in_formula
            if token.text[0] not in "\\{}%":
                yield token
            elif token.text in self._macros and not token.is_final:
                yield from self._macro(token, stream)
            else:
                yield from self._primitive(token, stream)

    def _macro(self, use: Token, stream: Stream) -> Iterator[Token]:
        if use.depth >= MAX_DEPTH:  # for good, or one that calls itself twice would never end
            self._macros[use.text] = Macro(doubt=f"macros may nest {MAX_DEPTH} deep")
        macro = self._macros[use.text]
        if macro.doubt and self._is_conditional(use.text, stream):
            self._branches.append(False)
        if macro.doubt:
            yield use._replace(doubt=macro.doubt)
        elif (result := macro.used(use, stream)) is None:
            yield use._replace(doubt="what follows it does not fit its definition")
        else:
            self._expanded += len(result) + 1
            if self._expanded > MAX_EXPANDED:
                raise UnreadableError(use, f"macros may expand to {MAX_EXPANDED:,} tokens in all")
            stream.push(result)

    def _primitive(self, token: Token, stream: Stream) -> Iterator[Token]:
        text = token.text
        if text in DEFINERS or (text == r"\global" and stream.peek() in DEFINERS):
            self._define(text, stream)
        elif text in (r"\begin", r"\end"):
            self._environment(token, stream)
        elif text in _SUFFIXES:
            self._input(token, stream)
        elif text == r"\endinput" and all(self._branches):
            while stream and stream.peek() != END_OF_FILE:
                stream.pop()
        elif text == END_OF_FILE:
            del self._branches[self._open.pop()[1] :]
        elif text in (r"\else", r"\fi") or self._is_conditional(text, stream):
            yield from self._conditional(token, stream)
        elif _CHOOSES.match(text) and stream.peek() == "{":
            self._branches.append(False)
            self._unbrace_branches(token, stream)
            yield token._replace(doubt=_UNDECIDED)
        elif text.startswith(_DECLARING) and not all(self._branches):
            yield token._replace(doubt="this is under a condition that vcforget cannot decide")
        else:
            self._group(text)
            yield token

    def _group(self, text: str) -> None:
        if text == r"\begin{document}":
            self._is_preamble, self._branches = False, [each for each in self._branches if each]
        elif text in ("{", r"\begingroup") or text.startswith(r"\begin{"):
            if len(self._macros.maps) < _MOST_GROUPS:
                self._macros = self._macros.new_child()
        elif (text in ("}", r"\endgroup") or text.startswith(r"\end{")) and self._macros.maps[1:]:
            local, self._macros = self._macros.maps[0], self._macros.parents
            if (
                text == "}" and self._is_preamble
            ):  # as in \AtBeginDocument{...}, they may outlive it
                self._macros.update(dict.fromkeys(local, Macro(doubt=_IN_DOUBT)))

    def _define(self, command: str, stream: Stream) -> None:
        is_global = command in (r"\global", r"\gdef", r"\xdef")
        definer = DEFINERS[spelt(stream.single()) if command == r"\global" else command]
        for name, macro in definer(stream, self._macros):
            if self._is_in_formula:
                macro = Macro(doubt="it is defined inside a formula")
            if name not in (r"\begin", r"\end"):
                for scope in self._macros.maps if is_global else self._macros.maps[:1]:
                    scope[name] = macro if all(self._branches) else Macro(doubt=_IN_DOUBT)

    def _environment(self, token: Token, stream: Stream) -> None:
        name = spelt(self.expanded(stream.argument()))
        whole = token._replace(text=f"{token.text}{{{name}}}", is_final=name == "document")
        if whole.text not in self._macros or whole.is_final:
            stream.push([whole])
        elif token.text == r"\begin":
            stream.push([*token.beside(r"\begin{}"), whole])
        else:
            stream.push([whole, *token.beside(r"\end{}")])

    def _is_conditional(self, text: str, stream: Stream) -> bool:
        r"""Those that take braces, as \ifthenelse does, have no \fi."""
        if text in _TRUTH or not text.startswith(r"\if"):
            return text in _TRUTH
        if (macro := self._macros.get(text)) is not None and not macro.doubt:
            return len(macro.body) == 1 and macro.body[0].text in _TRUTH
        return text != r"\iff" and stream.peek() != "{"

    def _conditional(self, token: Token, stream: Stream) -> Iterator[Token]:
        text = r"\iffalse" if token.text == r"\if" and stream.take("0") else token.text
        if text in _TRUTH:
            if _TRUTH[text] or self._skipped(token, stream) == r"\else":
                self._branches.append(True)
        elif text == r"\fi":
            del self._branches[-1:]
        elif text == r"\else" and self._branches[-1:] == [True]:
            self._skipped(token, stream)
            self._branches.pop()
        else:  # both branches are read, and nothing in them is relied on
            for _ in range({r"\ifx": 2, r"\ifdefined": 1}.get(text, 0)):
                stream.single()
            self._branches += [False] * (text != r"\else")
            yield token._replace(doubt=_UNDECIDED)

    def _unbrace_branches(self, command: Token, stream: Stream) -> None:
        r"""Those of \ifthenelse and its like are no groups: what they define outlives them."""
        branches = list[Token]()
        while stream.peek() == "{":
            branches += [*stream.argument(), *command.beside(r"\else")]
        stream.push([*branches, *command.beside(r"\fi")])

    def _skipped(self, start: Token, stream: Stream) -> str:
        depth = 0
        while stream and (text := stream.pop().text) != END_OF_FILE:
            if not depth and text in (r"\else", r"\fi"):
                return text
            depth += self._is_conditional(text, stream) - (text == r"\fi")
        raise UnreadableError(start, rf"this {start.text} has no \fi")

    def _input(self, command: Token, stream: Stream) -> None:
        suffix = _SUFFIXES[command.text]
        stream.optional()
        typed = stream.argument() if stream.peek() == "{" else stream.word()
        if command.text.endswith("import"):  # that was the folder
            typed += [*command.beside("/"), *stream.argument()]
        names = spelt(self.expanded(typed)).replace('"', "")
        files = [self._found(command, name.strip(), suffix) for name in names.split(",")]
        is_needed = suffix == ".tex" and command.text != r"\InputIfFileExists"
        is_authors = command.file.suffix not in (
            ".sty",
            ".cls",
        )  # those read in TeX's own files too
        if is_needed and is_authors and None in files and all(self._branches):
            raise UnreadableError(command, f"there is no file {names} in the document's folder")
        for file in reversed([*filter(None, files)]):
            if file.resolve() in dict(self._open) and is_needed:
                raise UnreadableError(command, f"{names} is read in from within itself")
            if is_needed or file.resolve() not in self._read:
                stream.push(self.tokens_of(file))

    def _found(self, command: Token, name: str, suffix: str) -> Path | None:
        if self._folder is None:
            raise UnreadableError(command, f"{command.text} has no place in a formula")
        for ending in (suffix, "") if suffix == ".tex" else (suffix,):
            file = self._folder / f"{name}{ending}"
            try:
                is_inside = file.resolve().is_relative_to(self._folder.resolve())
                if is_inside and file.is_file():
                    return file
            except (OSError, ValueError, RuntimeError):  # no file could have this name
                return None
            if not is_inside:
                raise UnreadableError(command, f"{name} is outside the document's folder")
        return None
