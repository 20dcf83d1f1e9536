"""A module of generated functions from a TOML file that declares them, and whether it is stale."""

import hashlib
import json
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from vcforget.errors import InputError

Declarations: TypeAlias = dict[str, dict[str, Any]]  # the arguments of `generate`, by name
VERSION, MAX_FUNCTIONS, MAX_BYTES = 1, 200, 1_000_000
_MODULE_VERSION = 2  # a module of version 1 does not check its errors, so it is stale
MARK = "# Written by `vcforget generate`. Do not edit.\n"
_KINDS = {"expr": str, "given": list, "integers": list, "form": str}


def read(path: Path) -> Declarations:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is over {MAX_BYTES} bytes")
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not TOML: {error}") from None
    if content.pop("version", None) != VERSION:
        raise InputError(f"{path} must begin with `version = {VERSION}`")
    functions = content.pop("functions", None)
    if content or not isinstance(functions, dict) or not 1 <= len(functions) <= MAX_FUNCTIONS:
        raise InputError(f"{path} must have 1 to {MAX_FUNCTIONS} tables [functions.NAME], only")
    for name, entry in functions.items():
        if not isinstance(entry, dict) or "expr" not in entry:
            raise InputError(f"[functions.{name}] needs `expr`")
        for key, value in entry.items():
            if key not in _KINDS:
                raise InputError(
                    f"[functions.{name}] has `{key}`: its keys are {', '.join(_KINDS)}"
                )
            if not isinstance(value, _KINDS[key]) or not all(isinstance(x, str) for x in value):
                kind = "text" if _KINDS[key] is str else "a list of texts"
                raise InputError(f"`{key}` of [functions.{name}] must be {kind}")
    return functions


def module(declarations: Declarations) -> tuple[str, dict[str, str]]:
    """Its text, and what was done with each function."""
    from vcforget.codegen import generating, source  # here, so that `is_fresh` loads no prover

    functions: dict[str, generating.Generated] = {}
    for name, entry in declarations.items():
        try:
            function = generating.generate(**entry, name=name)
        except InputError as error:
            raise InputError(f"[functions.{name}]: {error}") from None
        if functions.setdefault(function.__name__, function) is not function:
            raise InputError(f"two functions would both be {function.__name__} in Python")
    body = "# fmt: off\n# ruff: noqa\n\n" + source.module(
        {name: (f.definition, f.paragraphs) for name, f in functions.items()}
    )
    return _head(declarations, body) + body, {name: f.remark for name, f in functions.items()}


def is_fresh(text: str, declarations: Declarations) -> bool:
    """Whether this text was written from these declarations, and has not been edited since.

    It is not generated again: forms are ranked by errors whose last bits depend on the machine.
    """
    body = text.split("\n", 2)[-1]
    return text == _head(declarations, body) + body


def _head(declarations: Declarations, body: str) -> str:
    digest = hashlib.sha256(json.dumps([declarations, body], sort_keys=True).encode()).hexdigest()
    return f"{MARK}# Version {_MODULE_VERSION}, fingerprint {digest}\n"
