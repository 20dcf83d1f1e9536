"""`vcforget notebooks`: copy the book out of the package, as notebooks or as web pages."""

import argparse
import html
import re
from importlib.resources import files
from pathlib import Path

from vcforget.errors import InputError
from vcforget.files import write_atomically

HELP = "copy the notebooks into a folder, overwriting nothing"
_NO_ALT = 'alt="No description has been provided for this image"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    parser.add_argument("--html", action="store_true", help="write static web pages instead")


def shipped() -> dict[str, str]:
    """The text of each notebook by its file name, in reading order."""
    found = (
        entry for entry in files("vcforget.notebooks").iterdir() if entry.name.endswith(".ipynb")
    )
    return {e.name: e.read_text(encoding="utf-8") for e in sorted(found, key=lambda e: e.name)}


def run(arguments: argparse.Namespace) -> int:
    folder, contents = arguments.folder, shipped()
    if arguments.html:
        contents = {f"{Path(name).stem}.html": _page(text) for name, text in contents.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in contents.items():
            if (path := folder / name).exists() or path.is_symlink():
                print(f"kept   {path} (it is already there)")
            else:
                write_atomically(path, text)
                print(f"wrote  {path}")
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from None
    return 0


def _page(text: str) -> str:
    try:
        import nbformat
        from nbconvert import HTMLExporter
    except ImportError:
        raise InputError('--html needs nbconvert: install vcforget with its "all" extra') from None
    notebook = nbformat.reads(
        re.sub(r"\]\((\d\d-[\w-]+)\.ipynb\)", r"](\1.html)", text), as_version=4
    )
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    notebook.metadata["title"] = notebook.cells[0].source.splitlines()[0].lstrip("# ")
    page: str = exporter.from_notebook_node(notebook)[0]
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    for data in (output.data for output in outputs if "image/png" in output.get("data", {})):
        page = page.replace(_NO_ALT, f'alt="{html.escape(data["text/plain"])}"', 1)
    return page.replace("</head>", "<style>main {max-width: 60rem; margin: auto}</style></head>", 1)
