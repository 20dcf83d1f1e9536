"""No files import one another in a circle, not even inside a function or only for types."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def modules(folder, package):
    """Each file by the name under which it is imported."""
    names = {file: (package, *file.relative_to(folder).parts) for file in folder.rglob("*.py")}
    return {
        ".".join(parts).removesuffix(".py").removesuffix(".__init__"): file
        for file, parts in names.items()
    }


def imported(name, files):
    package = name if files[name].stem == "__init__" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(files[name].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            members = (f"{source}.{each.name}" for each in node.names)
            yield from (member if member in files else source for member in members)


def in_order(files):
    graph = {name: files.keys() & imported(name, files) for name in files}
    return [*TopologicalSorter(graph).static_order()]


def test_no_files_of_the_package_are_in_a_circle():
    files = modules(ROOT / "vcforget", "vcforget")
    files |= modules(ROOT / "derivations", "vcforget.derivations")
    order = in_order(files)
    assert order.index("vcforget.kernel.terms") < order.index("vcforget.derivations.chain")


def test_an_import_inside_a_function_closes_a_circle(tmp_path):
    (tmp_path / "first.py").write_text("from toy import second")
    (tmp_path / "second.py").write_text("def late():\n    from .first import name")
    with pytest.raises(CycleError):
        in_order(modules(tmp_path, "toy"))
