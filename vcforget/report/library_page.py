"""Writes docs/library.md from the statements of the library."""

from collections.abc import Iterator
from pathlib import Path

from vcforget import library
from vcforget.files import write_atomically
from vcforget.kernel.language import conjuncts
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

$z$ is a sample of any sort. The $\\omega(i)$ are independent samples, each drawn from `laws(i)`.
Means are of bounded functions. Variables are listed by the names that `.at` takes."""


def _entry(name: str, step: Step) -> Iterator[str]:
    statement = step.statement
    yield f"### `{name}`"
    yield f"{step.title} (`{step.id}`)."
    if statement.given:
        yield "\n".join(["Given", "", *(f"- ${as_latex(p, ())}$" for p in paired(statement.given))])
    yield from (f"$$\n{as_latex(part, ())}\n$$" for part in conjuncts(statement.claim))
    yield f"Variables: {', '.join(sorted(v.value for v in statement.variables))}."


def page() -> str:
    names = {getattr(library, name): name for name in library.__all__ if name != "TOPICS"}
    topics = {title: [s for s in steps if s in names] for title, steps in library.TOPICS.items()}
    rows = [f"| {t} | {', '.join(f'`{names[s]}`' for s in steps)} |" for t, steps in topics.items()]
    blocks = [_OPENING, "\n".join(["| Topic | Lemmas |", "|---|---|", *rows])]
    for title, steps in topics.items():
        blocks += [f"## {title}", *(text for step in steps for text in _entry(names[step], step))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, page())
