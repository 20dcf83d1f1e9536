"""What we add to Sphinx. Above all, wherever a page names a step, it links to that step."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

_DOTTED_NAME = re.compile(r"(\w+(?:\.\w+)+)")
_ARGUMENT = re.compile(r"(?m)^(\w+(?:, \w+)*): ")
_LEFT_ALONE = (nodes.reference, nodes.title, nodes.FixedTextElement, nodes.math, nodes.raw)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("step_titles", {}, "env")  # by id, in reading order
    app.connect("env-updated", _lengthen_titles)
    app.connect("doctree-resolved", _link_steps)
    app.connect("html-page-context", _add_neighbours, priority=100)
    app.connect("autodoc-process-docstring", _keep_layout)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while node.parent is not None:
        yield (node := node.parent)


def _link_steps(app: Sphinx, tree: nodes.document, page: str) -> None:
    def is_other_step(name: str) -> bool:
        return name in app.config.step_titles and page != f"steps/{name}"

    def link(name: str) -> nodes.reference:
        address = app.builder.get_relative_uri(page, f"steps/{name}")
        title = app.config.step_titles[name]
        return nodes.reference("", name, internal=True, refuri=address, reftitle=title)

    for text in list(tree.findall(nodes.Text)):
        pieces = _DOTTED_NAME.split(text)
        if any(map(is_other_step, pieces)) and not any(
            isinstance(each, _LEFT_ALONE) for each in _ancestors(text)
        ):
            linked = [link(each) if is_other_step(each) else nodes.Text(each) for each in pieces]
            text.parent.replace(text, linked)


def _lengthen_titles(app: Sphinx, environment: BuildEnvironment) -> None:
    """A step's heading is its id, which would say too little among search results."""
    for id, title in app.config.step_titles.items():
        environment.titles[f"steps/{id}"] = nodes.title("", f"{id}: {title}")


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
