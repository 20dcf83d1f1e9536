"""Wherever a page names a step, a rule or a public function, it links to what states it."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from vcforget.book.site.reference import MODULES, RULES, RULES_PAGE

_NAME = re.compile(r"(\w+(?:\.\w+)*)")
_CALL = re.compile(r"@?([\w.]+)(\(.*\))?", re.DOTALL)
_REASONS = "\N{EM SPACE}by "  # which follow a line of a proof
_LEFT_ALONE = (nodes.reference, nodes.title, nodes.FixedTextElement, nodes.math, nodes.raw)


def add_links(app: Sphinx, tree: nodes.document, page: str) -> None:
    _link_steps_and_rules(app, tree, page)
    if not page.startswith("steps/"):
        _link_reference(app, tree, page)


def _ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while node.parent is not None:
        yield (node := node.parent)


def _is_free(node: nodes.Node) -> bool:
    return not any(isinstance(each, _LEFT_ALONE) for each in _ancestors(node))


def _link_steps_and_rules(app: Sphinx, tree: nodes.document, page: str) -> None:
    titles, uri = app.config.step_titles, app.builder.get_relative_uri

    def linked(name: str, is_reason: bool) -> nodes.Node:
        if name in titles and page != f"steps/{name}":
            address = uri(page, f"steps/{name}")
            return nodes.reference("", name, internal=True, refuri=address, reftitle=titles[name])
        if (rule := name.removeprefix("rules.")) in RULES and (is_reason or rule != name):
            address = f"{uri(page, RULES_PAGE)}#{nodes.make_id(rule)}"
            return nodes.reference("", name, internal=True, refuri=address)
        return nodes.Text(name)

    for text in list(tree.findall(nodes.Text)):
        pieces = [linked(each, _REASONS in text) for each in _NAME.split(text) if each]
        if any(isinstance(each, nodes.reference) for each in pieces) and _is_free(text):
            text.parent.replace(text, pieces)


def _link_reference(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A name that may be a plain word is sought only in the modules that the page speaks of."""
    objects, words = app.env.domains.python_domain.objects, tree.astext()
    named = [module for module in MODULES if module in words]
    for code in [*filter(_is_free, tree.findall(nodes.literal))]:
        if (call := _CALL.fullmatch(code.astext())) and not any(code.findall(nodes.reference)):
            name = re.sub(r"^p\.", "Proof.", call[1])
            homes = MODULES if "." in name or not name.isalpha() or name[0].isupper() else named
            known = (name, *(f"{module}.{name}" for module in (*homes, "vcforget.formulas")))
            if entry := next(filter(None, map(objects.get, known)), None):
                address = f"{app.builder.get_relative_uri(page, entry.docname)}#{entry.node_id}"
                code.replace_self(link := nodes.reference(internal=True, refuri=address))
                link.append(code)
