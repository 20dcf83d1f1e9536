"""Steps that are declared in the cells of a notebook, where no `verify` will report on them."""

import linecache
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

# Each step of a cell, and the proof that it had when its verdict was last shown.
_shown_with: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()
_declared: list[Any] = []
_NOT_SHOWN = object()


def _shell() -> Any:
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def _source(file: Path) -> list[str]:
    """The lines of the cell that IPython ran under this file's name, if it is one."""
    is_cell = getattr(getattr(_shell(), "compile", None), "format_code_name", lambda _: None)
    names = (name for name in [*linecache.cache] if is_cell(name) and Path(name).name == file.name)
    return next(map(linecache.getlines, names), [])


def place(file: Path, line: int) -> str:
    """Where a line is. A cell has no name that its author knows, so its line is quoted."""
    if quoted := _source(file)[line - 1 : line]:
        return f"line {line} of its cell, “{quoted[0].strip()}”"
    return f"{file.name}, line {line}"


def show_when_run(step: Any) -> None:
    """If a cell is declaring this step, its verdict will follow that cell's other outputs."""
    if _source(step.file) and "text/markdown" in _shell().display_formatter.active_types:
        if not _declared:
            _shell().events.register("post_run_cell", _show_verdicts)
        _declared.append(step)


def note_shown(step: Any) -> None:
    _shown_with[step] = step.argument


def _show_verdicts(run: Any) -> None:
    display = import_module("IPython.display").display
    for step in _declared:
        if _shown_with.get(step, _NOT_SHOWN) is not step.argument:
            note_shown(step)
            # A judged step takes no proof, and a later cell may yet give it one.
            is_open = step.argument is None and "outcome" not in vars(step)
            if run.success:
                display(replace(step) if is_open else step)
