"""What Sphinx reads: the front page, the chapters, the manual, the steps and the API reference."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import vcforget
from vcforget.book.site import reference
from vcforget.book.site.step_pages import StepPages
from vcforget.report.chains import PRINTED_RESULTS, REPAIRED_RESULTS

_MANUAL_ORDER = (
    *("findings", "bounds", "streams", "formulas", "checking", "papers", "your-own-proofs"),
    *("library", "language", "trust", "book", "measurements", "development"),
)
_FRONT = """\
# Learning with forgetting

A learner that forgets gives the sample from $i$ steps ago the weight $\\alpha(1-\\alpha)^i$.
Shotaro Akaho's *VC dimension theory for a learning system with forgetting* bounds such a learner's
generalization error. vcforget rebuilds that proof in a proof checker, and repairs it.

To learn the proof, start with [the first chapter]({first}). To compute a bound, see
[Bounds](docs/bounds.md). To check a claim, open [its step](steps/index.md). Our terms are in the
[glossary](docs/findings.md#glossary).

## Install, and run the chapters

Each chapter is a notebook that you can edit. In a clone of vcforget, with Python 3.11 or later:

```sh
pip install ".[all]"
vcforget notebooks my-copy
jupyter lab my-copy
```

## As printed

The paper calls its proof an outline, and our copy is a transcription.

{printed}

## Repaired

{repaired}

## Contents
"""


def sources(
    notebooks: Mapping[str, str], steps: StepPages, proof_map: str
) -> dict[str, str | bytes]:
    manual = dict(_manual())
    api = {f"api/{module}.rst": reference.api_page(module) for module in reference.MODULES}
    rules = {f"{reference.RULES_PAGE}.md": "\n\n".join(reference.rules_page())}
    parts = {
        "The book": [*notebooks],
        "The proof": ["steps/index.md", *rules],
        "The manual": [name for name in manual if name.endswith(".md")],
        "API reference": [*api],
    }
    front = _FRONT.format(
        first=next(iter(notebooks)),
        printed=steps.table(PRINTED_RESULTS),
        repaired=steps.table(REPAIRED_RESULTS),
    )
    for caption, names in parts.items():
        lines = ["", "```{toctree}", f":caption: {caption}", ":maxdepth: 1", *names, "```", ""]
        front += "\n".join(lines)
    chapters = {name: _chapter(text, proof_map) for name, text in notebooks.items()}
    return {"index.md": front, **chapters, **dict(steps.sources()), **rules, **manual, **api}


def _relinked(markdown: str, top: str) -> str:
    """Links are written for the repository. One to a file that the site lacks becomes text."""

    def moved(link: re.Match[str]) -> str:
        words, target = link.groups()
        if target.startswith(("docs/", "notebooks/")):
            return f"[{words}]({top}{target.removeprefix('notebooks/')})"
        return f"[{words}]({top}index.md)" if target in ("notebooks", "README.md") else words

    return re.sub(r"\[([^][]*)\]\(\.\./([^)]*)\)", moved, markdown)


def _manual() -> Iterator[tuple[str, str | bytes]]:
    package = Path(vcforget.__file__).parent
    folder = package / "docs" if (package / "docs").is_dir() else package.parent / "docs"  # a clone
    places = {name: place for place, name in enumerate(_MANUAL_ORDER)}
    for path in sorted(folder.glob("*.md"), key=lambda p: (places.get(p.stem, len(places)), p)):
        yield f"docs/{path.name}", _relinked(path.read_text(encoding="utf-8"), "../")
    for path in folder.glob("*.png"):
        yield f"docs/{path.name}", path.read_bytes()


def _chapter(text: str, proof_map: str) -> str:
    notebook = json.loads(text)
    notebook["metadata"].pop("widgets", None)  # which would load scripts from the web
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _relinked("".join(cell["source"]), "")
        outputs = [output["data"] for output in cell.get("outputs", []) if "data" in output]
        for data in outputs:
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data and "".join(data["text/plain"]).startswith("The proof map."):
                data["text/html"] = proof_map  # which is preferred to the picture
        if captions := ["".join(data["text/plain"]) for data in outputs if "image/png" in data]:
            cell["metadata"]["mystnb"] = {"image": {"alt": " ".join(captions)}}
    return json.dumps(notebook)
