"""The cells of the notebooks, and a way to run a few of them with no kernel."""

import ast

import nbformat

from vcforget.book.refresh import CHECKOUT

PATHS = sorted((CHECKOUT / "notebooks").glob("*.ipynb"))
NOTEBOOKS = {path.name: path.read_text(encoding="utf-8") for path in PATHS}


def cells(name, kind):
    notebook = nbformat.reads(NOTEBOOKS[name], as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def run(sources, **names):
    """Runs cells with no kernel. Gives the names that they leave, and all that they show."""
    shown = []
    names["display"] = lambda *values: shown.extend(values)
    for source in sources:
        tree = ast.parse(source)
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(ast.unparse(tree), names)  # noqa: S102 (our own notebooks)
        if last:
            shown.append(eval(ast.unparse(last), names))  # noqa: S307
    return names, shown
