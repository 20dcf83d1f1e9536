"""Writes docs/library.md from the statements of the library."""

from pathlib import Path

from vcforget import library
from vcforget.files import write_atomically
from vcforget.kernel.language import conjuncts
from vcforget.proofs.listing import as_in_a_textbook
from vcforget.proofs.steps import Step
from vcforget.syntax.printing import as_latex, paired

COMMAND = "python -m vcforget.report.library_page"
PAGE = Path(__file__).resolve().parents[2] / "docs" / "library.md"
_OPENING = f"""<!-- Written by `{COMMAND}`. Do not edit. -->
# The library

```python
from vcforget.library import hoeffding

print(hoeffding.id, hoeffding.title)
```

Each lemma is a step to give as a reason in [a proof](language.md#the-library). All are proved from
the kernel's axioms, with no citation. `vcforget verify --step ID` shows the proof.

A lemma about random variables holds on any probability space, and each mean in its conclusion is
finite. $\\mathcal{{F}}_t$ is whatever has been seen up to $t$. The $\\omega(i)$ are independent
samples, each drawn from `laws(i)`. In `.at`, spell a Greek letter out."""


def _entry(name: str, step: Step) -> str:
    statement = as_in_a_textbook(step.statement)
    parts = [*conjuncts(statement.claim)]
    given, claims = (
        [f"${as_latex(p, ())}$" for p in paired(some)]
        for some in (statement.given, [p for p in parts if p.op != "integrable"] or parts)
    )
    opening = f"Given {'; '.join(given)}: " * bool(given)
    return f"**`{name}`**. {step.title}. {opening}{' and '.join(claims)}."


def page() -> str:
    names = {getattr(library, name): name for name in library.__all__ if name != "TOPICS"}
    topics = {title: [s for s in steps if s in names] for title, steps in library.TOPICS.items()}
    blocks = [_OPENING]
    for title, steps in topics.items():
        blocks += [f"## {title}", *(_entry(names[step], step) for step in steps)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, page())
