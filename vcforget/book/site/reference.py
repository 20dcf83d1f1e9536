"""The pages for look-up: each public name, and each rule that a proof may cite."""

import inspect
import re
import reprlib
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from vcforget.kernel.verdicts import Statement
from vcforget.proofs import Lemma, Step, Term, rules
from vcforget.proofs.listing import arranged
from vcforget.proofs.markdown import listing_in_parts, plain
from vcforget.proofs.vocabulary import Vocabulary
from vcforget.syntax.printing import as_text

MODULES = (
    *("vcforget", "vcforget.streams", "vcforget.formulas.repaired", "vcforget.formulas.printed"),
    *("vcforget.proofs", "vcforget.library", "vcforget.book", "vcforget.book.figures"),
)
RULES = {name: rule for name, rule in vars(type(rules)).items() if isinstance(rule, Lemma)}
RULES_PAGE = "steps/rules"
_ABOUT_RULES = """\
# The rules

A line of a proof gives its reasons: earlier lines, other steps, and the rules on this page. Each
rule is an axiom of the checker, or is proved from the axioms. Its variables may be replaced by any
terms of their sort. In a proof of your own, write `by=rules.pascal`.

A line that is "by calculation" needed no reason. Words in brackets name the method: "termwise" and
"factor by factor" compare two sums or products one part at a time, and "search" is what `check`
does. Whatever the method, the checker confirms every inference.
"""


def api_page(module: str) -> str:
    """One entry for each name of `__all__`, which autodoc alone would miss if it loads lazily."""
    loaded = import_module(module)
    entries = (_entry(module, name, getattr(loaded, name)) for name in loaded.__all__)
    return "\n\n".join([f"{module}\n{'=' * len(module)}", f".. automodule:: {module}", *entries])


def _entry(module: str, name: str, value: Any) -> str:
    members = "\n   :members:\n   :undoc-members:"
    if inspect.ismodule(value):
        return f".. automodule:: {module}.{name}{members}\n\n.. currentmodule:: {module}"
    if inspect.isclass(value):
        return f".. autoclass:: {name}{members}"
    if inspect.isroutine(value):
        return f".. autofunction:: {name}"
    if isinstance(value, Step):
        words = f"The step ``{value.id}``: " + re.sub(r"[*`|_\\]", r"\\\g<0>", value.title)
    elif value is rules:
        words = f"What a line may cite: see :doc:`/{RULES_PAGE}`."
    elif isinstance(value, Term):
        words = f"The constant {as_text(value)}."
    else:
        words = f"``{reprlib.repr(value)}``"
    return f".. py:data:: {name}\n\n   {words}"


def rules_page() -> Iterator[str]:
    yield _ABOUT_RULES
    for name, rule in RULES.items():
        fact = rule._facts()[0]
        shown = arranged(Statement(tuple(fact.given), fact.claim), Vocabulary((), ()))
        parts = listing_in_parts(shown, in_full=True)
        yield from (f"## {plain(name)}", *parts["statement"], *parts["legend"])
