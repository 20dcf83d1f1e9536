"""What we add to Sphinx: links, words to search by, and the layout of docstrings."""

import re
from functools import partial
from textwrap import indent
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from vcforget.book.site.links import add_links
from vcforget.report.chains import PRINTED_RESULTS, REPAIRED_RESULTS

_ARGUMENT = re.compile(r"(?m)^(\w+(?:, \w+)*): ")
_EQUATIONS = range(1, 19)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("step_titles", {}, "env")  # by id, in reading order
    app.connect("env-updated", _lengthen_titles)
    app.connect("doctree-resolved", add_links)
    app.connect("doctree-resolved", _add_search_entries)
    app.connect("html-page-context", _add_neighbours, priority=100)
    app.connect("html-page-context", partial(_share_contents, {}), priority=100)
    app.connect("autodoc-skip-member", _is_inherited)
    app.connect("autodoc-process-docstring", _keep_layout)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _pages_by_name() -> dict[str, str]:
    """For each theorem and equation. One that is no step, such as a definition, is in a table."""
    pages = {f"({number})": "docs/findings" for number in _EQUATIONS}
    for id, words in (PRINTED_RESULTS | REPAIRED_RESULTS).items():
        names = re.findall(r"^\(\d+\)|(?<= {3})Theorem \d$|^[A-Z](?= )", words)
        pages |= {f"Theorem {n}" if n.isalpha() else n: f"steps/{id}" for n in names}
    others = {"(5)": "paper.eq6", "(9)": "repaired.grid", "Lemma I": "repaired.lemma_i1"}
    return pages | {name: f"steps/{id}" for name, id in others.items()}


def _add_search_entries(app: Sphinx, tree: nodes.document, page: str) -> None:
    """The search drops numbers and single letters, but puts a page's main index entries first."""
    names = [name for name, home in _pages_by_name().items() if home == page]
    for number in [name.strip("()") for name in names if name.startswith("(")]:
        words = ("", "equation ", "eq. ", "eq ", "eq")
        names += [word + each for word in words for each in (number, f"({number})")]
    tree.append(
        addnodes.index(
            entries=[("single", name, "", "main", None) for name in dict.fromkeys(names)]
        )
    )


def _lengthen_titles(app: Sphinx, environment: BuildEnvironment) -> None:
    """A step's heading is its id, which would say too little among search results."""
    for id, title in app.config.step_titles.items():
        environment.titles[f"steps/{id}"] = nodes.title("", f"{id}: {title}")


def _is_inherited(*event: Any) -> bool | None:
    """scikit-learn writes methods into its subclasses, and their docstrings cite its own manual."""
    return str(getattr(event[3], "__module__", "")).startswith("sklearn") or None


def _keep_layout(*event: Any) -> None:
    """Our docstrings are plain text, with lists of arguments and parts aligned by hand."""
    lines = event[-1]
    paragraphs = "\n".join(lines).split("\n\n")
    for place, paragraph in enumerate(paragraphs):
        if len(_ARGUMENT.findall(paragraph)) > 1 and _ARGUMENT.match(paragraph):
            paragraphs[place] = _ARGUMENT.sub(r"- `\1`: ", re.sub(r"\n +", " ", paragraph))
        elif "\n " in paragraph or paragraph.startswith(" "):
            paragraphs[place] = f".. code-block:: text\n\n{indent(paragraph, '   ')}"
    lines[:] = "\n\n".join(paragraphs).split("\n")


def _add_neighbours(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    """Sphinx gives a previous and a next only to the pages in the contents."""
    ids = [*app.config.step_titles]
    if (id := page.removeprefix("steps/")) in ids:
        place = ids.index(id)
        for side, other in (("prev", place - 1), ("next", place + 1)):
            if 0 <= other < len(ids):
                context[side] = {"link": f"{ids[other]}.html", "title": ids[other]}


def _share_contents(made: dict[str, str], app: Sphinx, page: str, *event: Any) -> None:
    """The contents are the same on every step's page, and take most of the time to make."""

    def shared(**options: Any) -> str:
        if repr(options) not in made:
            made[repr(options)] = toctree(**options)
        return made[repr(options)]

    if page.removeprefix("steps/") in app.config.step_titles:
        toctree, event[1]["toctree"] = event[1]["toctree"], shared
