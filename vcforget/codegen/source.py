"""Generated functions as Python that needs only NumPy, and SciPy for special functions."""

import ast
import inspect
import keyword
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from vcforget.codegen import helpers
from vcforget.codegen.libraries import HELPERS, IN_SCIPY
from vcforget.codegen.programs import Program
from vcforget.errors import InputError
from vcforget.syntax.spelling import is_name

_TAKEN = (*HELPERS, "special", "numpy", "Any", "ValueError", "__debug__")


def identifier(name: str) -> str:
    """The name as Python reads it. A keyword gets an underscore, as in `lambda_`."""
    if not isinstance(name, str) or not is_name(name):
        raise InputError(f"{name!r} cannot be a name in Python: rename it")
    if (normal := unicodedata.normalize("NFKC", name)) in _TAKEN:
        raise InputError(f"generated code needs the name {name} for itself: rename it")
    return normal + "_" * keyword.iskeyword(normal)


@dataclass(frozen=True)
class Definition:
    name: str
    arguments: Sequence[str]
    integers: Sequence[str]
    paragraphs: Sequence[str]  # of its docstring
    conditions: Sequence[tuple[Program, str]]  # each with its error message
    body: Program

    @property
    def calls(self) -> set[str]:
        return self.body.calls.union(*(condition.calls for condition, _ in self.conditions))

    @property
    def numpy(self) -> str:
        return "numpy" if "np" in self.arguments else "np"

    def __str__(self) -> str:
        def refusal(test: str, message: str) -> list[str]:
            return [f"if not {np}.all({test}):", f"    raise ValueError({message!r})"]

        np, checks, steps = self.numpy, list[str](), list[str]()
        checks += [f"{name} = {np}.asarray({name}, {np}.float64)" for name in self.arguments]
        for name in self.arguments:
            whole = f" & ({name} == {np}.floor({name}))" * (name in self.integers)
            kind = "a whole number" if whole else "a finite number"
            checks += refusal(f"{np}.isfinite({name}){whole}", f"{name} must be {kind}")
        for condition, message in self.conditions:
            *lines, last = condition.lines(self.arguments, self._spelled)
            steps += [*lines, *refusal(last.removeprefix("return "), message)]
        steps += self.body.lines(self.arguments, self._spelled)
        steps[-1] += "[()]" * self.body.is_piecewise  # a number, not a 0-d array
        lines = [*_docstring(self.paragraphs), *checks, f"with {np}.errstate(all='ignore'):"]
        lines += [f"    {step}" for step in steps]
        signature = ", ".join(["*", *self.arguments]) if self.arguments else ""
        return f"def {self.name}({signature}):\n" + textwrap.indent("\n".join(lines), "    ")

    def _spelled(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Call(ast.Attribute(attr="ratio"), [top, bottom]):
                number = Fraction(ast.literal_eval(top), ast.literal_eval(bottom))
                if number.denominator == 1 or Fraction(repr(float(number))) == number:
                    return ast.parse(repr(float(number)), mode="eval").body
                return ast.BinOp(top, ast.Div(), bottom)
            case ast.Attribute(attr=name) if name in HELPERS:
                return ast.Name(name)
            case ast.Attribute(attr=name):
                return ast.Attribute(ast.Name("special" if name in IN_SCIPY else self.numpy), name)
        return node


def module(definitions: Sequence[Definition]) -> str:
    calls = set[str]().union(*(definition.calls for definition in definitions))
    copied = [
        inspect.getsource(getattr(helpers, name)).rstrip() for name in HELPERS if name in calls
    ]
    imports = [
        *["from typing import Any\n"] * bool(copied),
        *["import numpy"] * any(definition.numpy != "np" for definition in definitions),
        "import numpy as np",
        *["from scipy import special"] * (not calls.isdisjoint(IN_SCIPY)),
    ]
    return "\n\n\n".join(["\n".join(imports), *map(str, definitions), *copied]) + "\n"


def _docstring(paragraphs: Iterable[str]) -> list[str]:
    def escaped(character: str) -> str:
        return '\\"' if character == '"' else repr(character)[1:-1]

    wrapped = (textwrap.wrap(text, 92, break_long_words=False) for text in paragraphs)
    text = "\n\n".join("\n".join("".join(map(escaped, x)) for x in lines) for lines in wrapped)
    return f'"""{text}\n"""'.split("\n")
