"""Reruns the notebooks of a checkout in fresh kernels: `python -m vcforget.book.refresh`."""

import base64
import os
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from ipykernel.kernelspec import write_kernel_spec
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from vcforget.book.picture import NEEDS_KERNEL
from vcforget.files import write_atomically

COMMAND = "python -m vcforget.book.refresh"
CHECKOUT = Path(__file__).resolve().parents[2]


def rerun(text: str) -> Any:
    """The notebook with new outputs, less whatever belongs to one run or one machine."""
    notebook = nbformat.reads(text, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        write_kernel_spec(Path(folder) / "python3")  # this Python, whatever else is installed
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[folder]))
        if os.name == "posix":  # local sockets, so that no port is opened or raced for
            manager.transport, manager.ip = "ipc", str(Path(folder) / "kernel")
        options = {"record_timing": False, "store_widget_state": False, "timeout": 600}
        options["coalesce_streams"] = True  # or printed lines would be grouped by their timing
        client = NotebookClient(
            notebook, manager, resources={"metadata": {"path": folder}}, **options
        )
        client.execute(cleanup_kc=True)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = [o for o in cell.outputs if NEEDS_KERNEL not in o.get("metadata", {})]
    return notebook


def rerun_all(texts: Iterable[str]) -> list[Any]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(rerun, texts))


def main() -> None:
    paths = sorted((CHECKOUT / "notebooks").glob("*.ipynb"))
    notebooks = rerun_all(path.read_text(encoding="utf-8") for path in paths)
    for path, notebook in zip(paths, notebooks, strict=True):
        write_atomically(path, nbformat.writes(notebook) + "\n")
        print(f"wrote notebooks/{path.name}")
        for cell in notebook.cells:
            if cell.cell_type == "code" and "proof_map()" in cell.source:
                png = base64.b64decode(cell.outputs[0].data["image/png"])
                write_atomically(CHECKOUT / "docs" / "proof-map.png", png)


if __name__ == "__main__":
    main()
