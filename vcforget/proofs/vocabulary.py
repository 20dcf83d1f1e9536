"""The names that authors give to long terms, and the meanings that they give to variables."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import FrameType

from vcforget.errors import InputError
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import BOOL
from vcforget.kernel.terms import Operand, Term, term, variable
from vcforget.syntax.forms import ATOM, QUANTIFIER, RELATION
from vcforget.syntax.printing import Notation, as_latex

_LIBRARY = Path(__file__).resolve().parents[1] / "library"
_MACHINERY = ("vcforget.proofs", "vcforget.tactics", "vcforget.syntax", "vcforget.kernel")
_CALLED = (
    "functools",
    "contextlib",
    "sympy.",
    "mpmath.",
    "z3.",
)  # where the clock may stop a search


def is_machinery(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith((*_MACHINERY, *_CALLED))


def authors_frame() -> FrameType:
    """The innermost call that is an author's."""
    frame = sys._getframe()
    while is_machinery(frame) and frame.f_back is not None:
        frame = frame.f_back
    return frame


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("vcforget.")


@dataclass(frozen=True)
class Definition:
    name: str  # with {} for each parameter, if it is a phrase
    latex: str
    parameters: tuple[Term, ...]
    body: Term
    meaning: str = ""

    @staticmethod
    def of(name: str, value: Operand, meaning: str, latex: str | None) -> Definition:
        parameters, body = [], term(value)
        while body.op == "lambda":
            parameter, body = body.args
            parameters.append(parameter)
        if not isinstance(name, str) or not name.strip() or not name.isprintable() or "@" in name:
            raise InputError(f"a definition needs a name on one line, not {name!r}")
        if name.count("{}") not in (0, len(parameters)):
            raise InputError(f"{name} needs one {{}} for each of its {len(parameters)} parameters")
        if unused := [v for v in parameters if v not in body.free]:
            raise InputError(f"{name} does not depend on its parameter {unused[0]}")
        if latex is None:
            latex = "{}".join(as_latex(variable(word)) if word else "" for word in name.split("{}"))
        return Definition(name, latex, tuple(parameters), body, meaning)

    @cached_property
    def notation(self) -> Notation:
        def template(name: str) -> str:
            holes = [f"@{place}" for place in range(len(self.parameters))]
            if holes and "{}" not in name:
                return f"{name}({', '.join(holes)})"
            first, *rest = name.split("{}")
            return first + "".join(hole + text for hole, text in zip(holes, rest, strict=False))

        binding = RELATION if self.body.sort == BOOL and " " in self.name else ATOM
        if any(v.sort == BOOL for v in self.parameters) and self.body.op in ("exists", "forall"):
            binding = QUANTIFIER
        return Notation(
            self.body, self.parameters, template(self.name), template(self.latex), binding
        )


# By file, and by whether it is one of ours: nobody's names may turn up in another's report.
_definitions: dict[tuple[bool, Path], dict[Definition, None]] = {}
_meanings: dict[Term, dict[tuple[bool, Path], str]] = {}


def _home() -> tuple[bool, Path]:
    frame = authors_frame()
    return is_ours(frame), Path(frame.f_code.co_filename).resolve()


def record(definition: Definition) -> None:
    _definitions.setdefault(_home(), {})[definition] = None


def refuse_defined_names(typed: Collection[Term], given: Iterable[Term] = ()) -> None:
    """Text knows no definitions, so there the name of one would be an unrelated variable."""
    if not typed:  # as in most of our steps, which every start declares
        return
    equated = {p.args[0] for p in conjuncts(all_of(*given)) if p.op == "eq"}
    home, imported = _home(), authors_frame().f_globals
    in_force = {
        each.name
        for place, some in _definitions.items()
        for each in some
        if place == home or imported.get(each.name) is each.body
    }
    for v in (v for part in typed for v in part.free if v.value in in_force and v not in equated):
        raise InputError(
            f"{v.value} is defined, and in text it would be a variable of its own: use the term "
            f"that `define` gave back, write it out, or give the hypothesis {v.value} == ..."
        )


def describe(v: Term, meaning: str) -> None:
    said = _meanings.setdefault(v, {})
    said[_home()] = meaning or said.get(_home(), "")


def _is_in_library(file: Path) -> bool:
    return file.parent == _LIBRARY


@dataclass(frozen=True)
class Vocabulary:
    """The names in force for one step, those of its own files first."""

    files: Collection[Path]
    families: Collection[bool]  # ours, a user's, or both
    local: Iterable[Definition] = ()
    taken: Collection[str] = ()  # by the step's variables

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        homes = [home for home in _definitions if home[0] in self.families]
        homes.sort(key=lambda home: (home[1] not in self.files, home))
        found = dict.fromkeys([*self.local, *(d for h in homes for d in _definitions[h])])
        # A user's name stands for one thing, or V < V might be shown as proved.
        users, taken = {d for h in homes if not h[0] for d in _definitions[h]}, {*self.taken}
        for definition in [each for each in found if each in users]:
            if definition.name in taken:
                del found[definition]
            taken.add(definition.name)
        return tuple(found)

    @cached_property
    def notations(self) -> tuple[Notation, ...]:
        return tuple(definition.notation for definition in self.definitions)

    @property
    def is_general(self) -> bool:
        return any(map(_is_in_library, self.files))

    def meaning(self, v: Term) -> str:
        """Nothing, if other files disagree about it."""
        said = {
            home: words for home, words in _meanings.get(v, {}).items() if home[0] in self.families
        }
        own = [words for home, words in said.items() if home[1] in self.files]
        near = [words for home, words in said.items() if _is_in_library(home[1]) == self.is_general]
        options = set(own or near or said.values())
        return options.pop() if len(options) == 1 else ""
