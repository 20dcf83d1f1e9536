"""A digest of all that a step's author wrote for it, which tells when a stored proof is stale.

It covers the step's statement and hints, the code of its proof, and whatever that code can reach:
helpers, terms, and the statements of other steps. Code is read as a syntax tree, so comments,
layout and the version of Python make no difference.
"""

from __future__ import annotations

import ast
import hashlib
import inspect
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from vcforget.certificates.nodes import UnusableError
from vcforget.kernel.terms import Term
from vcforget.proofs.declared import Declared
from vcforget.proofs.lemmas import Lemma

_MACHINERY = ("vcforget.proofs", "vcforget.tactics", "vcforget.syntax", "vcforget.kernel")
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("purelib", "platlib", "stdlib")]
_ANNOTATIONS = ("annotation", "returns")
_Function = ast.FunctionDef | ast.Lambda


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def key(step: Declared) -> str:
    """How a stored proof names a lemma."""
    stated = map(_of_term, (*step.statement.given, step.statement.claim))
    return f"{step.id} {digest(step.expected, *stated)[:16]}"


class Fingerprint:
    """`lemmas` has each step that the declaration can reach. A stored proof may use no other."""

    def __init__(self, step: Declared) -> None:
        self.lemmas: dict[str, Declared] = {}
        self._own_packages = ("", "vcforget", installed_package(str(step.file)))
        self._seen: dict[int, tuple[str, Any]] = {}  # with the value, to keep its id in use
        hints = step.using, step.via, step.despite, step.example, step.integers
        self.digest = self._of((key(step), hints, step.argument))

    def _of(self, value: Any) -> str:
        if isinstance(value, Term):
            return _of_term(value)
        if value is None or isinstance(value, str | int | float):
            return hex(value) if type(value) is int else ascii(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = "itself", value
            self._seen[id(value)] = digest(*map(self._of, self._parts(value))), value
        return self._seen[id(value)][0]

    def _parts(self, value: Any) -> Iterable[Any]:
        match value:
            case Lemma() if hasattr(type(value), "statement"):
                step: Any = value
                self.lemmas[name := key(step)] = step
                return [name]
            case Mapping():
                return [part for pair in value.items() for part in pair]
            case list() | tuple():
                return value
            case set() | frozenset():
                return sorted(map(self._of, value))
            case partial():
                return value.func, value.args, value.keywords
            case MethodType():
                return value.__func__, value.__self__
            case property(fget=method) | cached_property(func=method):
                return [method]
            case ModuleType():
                return [value.__name__.rpartition(".")[2]]
            case FunctionType() if self._is_authored(value):
                return _written(value)
            case type() if self._is_authored(value):
                return value.__bases__, {k: x for k, x in vars(value).items() if _is_typed(k, x)}
        if inspect.getattr_static(value, "__wrapped__", None):  # such as by `cache`
            return [value.__wrapped__]
        if isinstance(value, type) or inspect.isroutine(value):
            return [value.__name__]
        return self._state(value)

    def _state(self, value: Any) -> Sequence[Any]:
        kind: Any = type(value)
        if self._is_own(kind) and hasattr(value, "__dict__"):
            # A cached property counts whether or not it has been asked for yet.
            cached = [k for k in dir(kind) if isinstance(getattr(kind, k, None), cached_property)]
            return kind, {name: getattr(value, name) for name in sorted({*vars(value), *cached})}
        return [kind if kind.__repr__ is object.__repr__ else repr(value)]

    def _is_own(self, value: FunctionType | type) -> bool:
        """Whether it is of this project or of vcforget, and not of a library."""
        if isinstance(value, FunctionType):
            return installed_package(value.__code__.co_filename) in self._own_packages
        if value.__module__ in sys.builtin_module_names:
            return False
        file = getattr(sys.modules.get(value.__module__), "__file__", None)
        return installed_package(file or "") in self._own_packages

    def _is_authored(self, value: FunctionType | type) -> bool:
        return self._is_own(value) and not str(value.__module__).startswith(_MACHINERY)


@cache
def installed_package(file: str) -> str:
    """The installed package that a file is in, if any."""
    inside = (Path(file).relative_to(f) for f in _LIBRARIES if Path(file).is_relative_to(f))
    return next((path.parts[0] for path in inside), "")


def _is_typed(name: str, member: Any) -> bool:
    """Whether a member of a class is its author's, and not made by Python or by `dataclass`."""
    is_special = name.startswith(("__", "_abc_", "_is_protocol"))
    return not is_special or (name == "__call__" and isinstance(member, FunctionType))


@lru_cache(maxsize=2**17)
def _of_term(t: Term) -> str:
    value = [*map(hex, t.value.as_integer_ratio())] if t.op == "number" else t.value
    return digest(t.op, value, t.sort, *map(_of_term, t.args))


def _written(function: FunctionType) -> Iterator[Any]:
    """Its code, and the value of each name that it takes from outside."""
    code, closure = function.__code__, {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            closure[name] = cell.cell_contents
    words, paths = _source(code)
    yield from (words, function.__defaults__, function.__kwdefaults__)
    for first, *attributes in paths:
        value = closure.get(first, function.__globals__.get(first))
        for attribute in attributes:
            value = getattr(value, attribute, None) if isinstance(value, ModuleType) else value
        yield value


def _source(code: CodeType) -> tuple[str, list[list[str]]]:
    try:
        return _read(_functions(Path(code.co_filename).read_bytes())[code.co_firstlineno])
    except (OSError, SyntaxError, KeyError):
        raise UnusableError(f"the source of {code.co_name} is not in a file") from None


@lru_cache(maxsize=256)
def _functions(source: bytes) -> dict[int, tuple[_Function, ...]]:
    """By the line on which they begin, which several lambdas may share."""
    found: dict[int, tuple[_Function, ...]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            line = [*getattr(node, "decorator_list", ()), node][0].lineno
            found[line] = (*found.get(line, ()), node)
    return found


@lru_cache(maxsize=2**12)
def _read(functions: tuple[_Function, ...]) -> tuple[str, list[list[str]]]:
    """A digest of their bodies, and each name in them with the attributes that follow it."""
    paths: dict[tuple[str, ...], None] = {}

    def words(node: Any, attributes: tuple[str, ...] = ()) -> Any:
        if isinstance(node, list):
            return [*map(words, node)]
        if isinstance(node, ast.Attribute):
            return words(node.value, (node.attr, *attributes)), node.attr
        if isinstance(node, ast.Import | ast.ImportFrom):
            _refuse_own_modules(node)
        if isinstance(node, ast.Name):
            paths[node.id, *attributes] = None
        if isinstance(node, ast.AST):  # later versions of Python have more fields, mostly empty
            fields = [(name, x) for name, x in ast.iter_fields(node) if x is not None and x != []]
            return type(node).__name__, [(k, words(x)) for k, x in fields if k not in _ANNOTATIONS]
        return node

    return digest(*(words([each.args, each.body]) for each in functions)), [*map(list, paths)]


def _refuse_own_modules(node: ast.Import | ast.ImportFrom) -> None:
    """What a function imports as it runs cannot be followed, and only a library's is fixed."""
    names = [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
    for package in (str(name).partition(".")[0] for name in names):
        spec = PathFinder.find_spec(package, [*map(str, _LIBRARIES)])
        if spec is None and package not in (*sys.stdlib_module_names, "vcforget", "sympy"):
            raise UnusableError(f"{package} is imported inside a function")
