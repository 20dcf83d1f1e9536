"""Generated functions as a module that needs nothing of ours, since it has a copy of `runtime`."""

import builtins
import keyword
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

from vcforget.codegen.definitions import Definition
from vcforget.errors import InputError
from vcforget.kernel.sorts import INT
from vcforget.syntax.spelling import is_name

_FUTURE = "from __future__ import annotations\n"
_OWN_IMPORT = re.compile(r"^( *)from vcforget\.codegen\.(\w+) import (?:\([^)]*\)|.*)\n", re.M)
_ABOUT = '''"""Each function is within a relative 1e-13 of its expression, or raises a ValueError.

It computes in doubles, with a bound on the rounding error, and recomputes in mpmath the points at
which that bound is too large. The formulas come first, and then the arithmetic that they run on.
"""
'''


def identifier(name: str) -> str:
    """The name as Python reads it. A keyword gets an underscore, as in `lambda_`."""
    if not isinstance(name, str) or not is_name(name) or name == "__debug__":
        raise InputError(f"{name!r} cannot be a name in Python: rename it")
    normal = unicodedata.normalize("NFKC", name)
    return normal + "_" * keyword.iskeyword(normal)


def module(functions: Mapping[str, tuple[Definition, Sequence[str]]]) -> str:
    """Each function is given by its name, with the paragraphs of its docstring."""
    taken = [*functions, *(name for each, _ in functions.values() for name in each.names.values())]
    own = "_" * (1 + max(len(name) - len(name.lstrip("_")) for name in taken))  # starts no name
    blocks, formulas = [f"{_ABOUT}\n{_FUTURE}".rstrip()], []
    for name, (definition, paragraphs) in functions.items():
        arguments = [*map(identifier, definition.names.values())]
        signature, formula = (
            ", ".join(["*", *arguments]) if arguments else "",
            f"{own}{name}_formula",
        )
        body = f"{_docstring(paragraphs)}\nreturn {formula}({', '.join(arguments)})"
        ranges = [own + ("INTEGER" if v.sort == INT else "REAL") for v in definition.names]
        codes, fields = definition.code(own + name, arguments, ranges)
        blocks += [f"def {name}({signature}):\n{textwrap.indent(body, '    ')}", *codes]
        formulas.append(f"{formula} = {own}Formula{fields}")
    hidden = "".join(
        f"from builtins import {name}\n" for name in functions if name in vars(builtins)
    )
    runtime = f"{hidden}{_runtime()}\nreturn Formula, ANY_REAL, ANY_INTEGER"
    blocks.append(f"def {own}runtime():\n{textwrap.indent(runtime, '    ')}")
    blocks.append("\n".join([f"{own}Formula, {own}REAL, {own}INTEGER = {own}runtime()", *formulas]))
    return "\n\n\n".join(blocks) + "\n"


@cache
def _runtime() -> str:
    """Its text, with each module that it imports in the place of the first such import."""
    copied = set()

    def text(name: str) -> str:
        if name in copied:
            return ""
        copied.add(name)
        code = (files(__package__) / f"{name}.py").read_text(encoding="utf-8").replace(_FUTURE, "")
        code = code.replace("from vcforget.errors import InputError", "InputError = ValueError")
        return _OWN_IMPORT.sub(lambda found: textwrap.indent(text(found[2]), found[1]), code)

    return text("runtime")


def _docstring(paragraphs: Iterable[str]) -> str:
    def escaped(character: str) -> str:
        return '\\"' if character == '"' else repr(character)[1:-1]

    wrapped = (textwrap.wrap(text, 92, break_long_words=False) for text in paragraphs)
    text = "\n\n".join("\n".join("".join(map(escaped, x)) for x in lines) for lines in wrapped)
    return f'"""{text}\n"""'
