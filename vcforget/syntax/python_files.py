"""Which Python files hold proofs, found by reading them and running nothing.

pytest loads this in every project, so it imports only the standard library.
"""

import ast
import importlib.util
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

PATTERNS = ("proofs.py", "*_proofs.py", "proofs_*.py")
DECLARING = ("assumption", "citation", "refutation", "theorem")  # the functions that declare a step
_DECLARES = re.compile(rf"\b({'|'.join(DECLARING)})\b".encode())
_PASSES_ON = re.compile(rb"import (?:\*|(?:\([^)]*|.*)" + _DECLARES.pattern + rb")")
_Function = ast.FunctionDef | ast.AsyncFunctionDef


def is_proof_file(path: Path) -> bool:
    """Whether it is named as one and imports vcforget, perhaps through other modules."""
    return any(map(path.match, PATTERNS)) and bool(_declaring_names(path, {}))


def is_written_to_declare(path: Path) -> bool:
    """Whether it has steps of its own, be they only under `if __name__ == "__main__"`.

    A helper has none: at most it declares steps for a caller, in functions that need arguments.
    """
    tree = _parsed(path)
    return tree is not None and _calls(tree, _declaring_names(path, {}), skipping_helpers=True)


def _declaring_names(path: Path, known: dict[Path, set[str]]) -> set[str]:
    """The names by which a step may be declared in this file. Empty if it does not reach us."""
    if (path := path.resolve()) in known:
        return known[path]
    known[path] = names = set[str]()
    try:
        source = path.read_bytes()
    except OSError:
        return names
    mentions = b"vcforget" in source
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    # Of an installed package we follow only what may pass us on, or we would read all of NumPy.
    if is_installed and not (mentions or _PASSES_ON.search(source)):
        return names
    if (tree := _parsed(path)) is None:  # running it will show the error
        names.update(DECLARING if mentions or _DECLARES.search(source) else ())
        return names
    is_unclear = mentions  # it may import us in a way that cannot be read off
    for module, level, members in _imports(tree):
        if not level and module.partition(".")[0] == "vcforget":
            names.update(DECLARING)
        elif is_installed and {"*", *DECLARING}.isdisjoint(members):
            continue
        elif level or module.partition(".")[0] not in sys.stdlib_module_names:
            files = [*_sources(module, level, members, path)]
            is_unclear |= not files
            names.update(*(_declaring_names(file, known) for file in files))
    if is_unclear and not is_installed and _calls(tree, {*DECLARING} - _defined(tree)):
        names.update(DECLARING)
    _add_synonyms(tree, names)
    return names


def _parsed(path: Path) -> ast.Module | None:
    with suppress(OSError, SyntaxError, ValueError, RecursionError):
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes())
        return tree
    return None


def _imports(tree: ast.Module) -> Iterator[tuple[str, int, list[str]]]:
    """Each imported module, with the number of dots before it and the names taken from it."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                yield from ((alias.name, 0, []) for alias in aliases)
            case ast.ImportFrom(module=module, level=level, names=aliases):
                yield module or "", level, [alias.name for alias in aliases]
            case ast.Call(args=[ast.Constant(value=str(module)), *_]):
                if _name(node.func) in ("import_module", "importorskip", "__import__"):
                    yield module, 0, []


def _sources(module: str, level: int, members: list[str], importer: Path) -> Iterator[Path]:
    """The files that an import may run. Any folder above the importer may be on the path."""
    parts = module.split(".") if module else []
    roots = [*importer.parents][level - 1 : level] if level else [*importer.parents]
    if not level and parts:
        with suppress(ImportError, ValueError):
            if (spec := importlib.util.find_spec(parts[0])) is not None:  # this runs no module
                homes = spec.submodule_search_locations or [spec.origin or ""]
                roots += [Path(home).parent for home in homes]
    dotted = [parts[: k + 1] for k in range(len(parts))] or [[]]
    for root in dict.fromkeys(roots):
        for names in (*dotted, *([*parts, member] for member in members)):
            stem = root.joinpath(*names)
            for file in (Path(f"{stem}.py"), stem / "__init__.py"):
                with suppress(OSError):
                    if file.is_file():
                        yield file


def _add_synonyms(tree: ast.Module, names: set[str]) -> None:
    """Other names for these functions, and the functions that call them."""
    count = 0
    while count < (count := len(names)):
        for node in ast.walk(tree):
            if isinstance(node, ast.alias) and node.asname and node.name in names:
                names.add(node.asname)
            elif isinstance(node, _Function) and _calls(node, names):
                names.add(node.name)
            elif isinstance(node, ast.Assign) and _wraps(node.value, names):
                names.update(filter(None, map(_name, node.targets)))


def _wraps(value: ast.expr, names: set[str]) -> bool:
    if isinstance(value, ast.Call) and _name(value.func) == "partial" and value.args:
        value = value.args[0]
    return _name(value) in names or (isinstance(value, ast.Lambda) and _calls(value, names))


def _calls(tree: ast.AST, names: set[str], *, skipping_helpers: bool = False) -> bool:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call) and _name(node.func) in names:
            return True
        if skipping_helpers and isinstance(node, _Function | ast.Lambda) and _needs(node.args):
            pending += getattr(node, "decorator_list", [])
        else:
            pending += ast.iter_child_nodes(node)
    return False


def _needs(a: ast.arguments) -> bool:
    positional = len(a.posonlyargs) + len(a.args) > len(a.defaults)
    return positional or None in a.kw_defaults or bool(a.vararg or a.kwarg)


def _defined(tree: ast.Module) -> set[str]:
    return {node.name for node in ast.walk(tree) if isinstance(node, _Function)}


def _name(node: ast.expr) -> str | None:
    """f, for f and for module.f."""
    return getattr(node, "id", None) or getattr(node, "attr", None)
