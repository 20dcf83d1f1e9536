"""The report of `vcforget verify`, for a person."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from vcforget.derivations import chain
from vcforget.derivations.notation import LEGEND, NOTATIONS, ROUTINE
from vcforget.derivations.paper import solving
from vcforget.kernel.terms import Term
from vcforget.proofs.steps import Step
from vcforget.report import findings
from vcforget.report.rows import Row, badge, columns, heading, tally
from vcforget.syntax.printing import as_text

_MAIN = (
    "paper.",
    "repaired.",
    "future.",
    "cited.",
)  # the ids of the steps that are not just lemmas


def _shown(t: Term) -> str:
    return as_text(t, NOTATIONS)


def _claim(step: Step, label: str, omitting: Sequence[Term] = ROUTINE) -> Iterator[Row]:
    wording = findings.wording(step)
    for place, part in enumerate(wording.claims):
        yield "and" if place else label, _shown(part)
    yield from (("where", _shown(definition)) for definition in wording.where)
    if given := [_shown(hypothesis) for hypothesis in wording.given if hypothesis not in omitting]:
        yield "given", Text("; ".join(given), "dim")


def _details(step: Step) -> Iterator[Row]:
    outcome = step.outcome
    if outcome.witness is not None:
        yield from zip(
            ("witness", "there"), findings.witness_in_words(outcome.witness), strict=False
        )
    if step.note:
        yield "source" if step.expected == "cited" else "note", step.note


def _warnings(step: Step) -> Iterator[Row]:
    if caveat := findings.caveat(step):
        yield "but", Text(caveat, "yellow")
    if not step.ok:
        yield "expected", Text(f"{step.expected}; {step.outcome.failure}", "magenta")


def _in_section(step: Step, in_full: bool) -> Iterator[Row]:
    yield heading(step)
    if in_full:
        yield from _claim(step, "printed" if step in chain.INSTEAD else "")
        yield from _details(step)
    yield from _warnings(step)
    if (instead := chain.INSTEAD.get(step)) is not None and findings.standing(instead) == "proved":
        if instead in chain.IN_WORDS:
            yield "instead", Text.assemble(instead.title, (f"  {instead.id}", "dim"))
        else:
            yield from _claim(instead, "derived")
    if in_full:
        yield "", ""


def _section(section: chain.Section) -> Iterator[RenderableType]:
    yield Rule(Text(section.title, "bold"), align="left", style="dim")
    main = [s for s in section.steps if s.id.startswith(_MAIN) or s in chain.IN_FULL or not s.ok]
    rows = [row for step in main for row in _in_section(step, step in chain.IN_FULL)]
    lemmas = [step for step in section.steps if step not in main]
    for standing in dict.fromkeys(map(findings.standing, lemmas)):
        ids = [step.id for step in lemmas if findings.standing(step) == standing]
        rows.append((badge(standing), Text.assemble("Lemmas", (f"  {', '.join(ids)}", "dim"))))
    yield columns(rows if rows[-1] == ("", "") else [*rows, ("", "")])


def _trusted(steps: Sequence[Step]) -> Iterator[Row]:
    yield "cited", ", ".join(step.id for step in steps if step.outcome.status == "cited")
    if assumed := [step.id for step in steps if step.outcome.status == "assumed"]:
        yield "assumed", ", ".join(assumed)
    yield "rules", ", ".join(sorted({rule for step in steps for rule in step.outcome.rules}))
    yield "code", "vcforget.kernel, z3, FLINT and Arb, and that the statements say what they should"
    yield "not", "SymPy, whose sums, roots and derivatives are proposals that the kernel checks"


def _summary(steps: Sequence[Step]) -> Panel:
    def by_standing(among: Iterable[Step], standing: str) -> list[Step]:
        return [step for step in among if findings.standing(step) == standing]

    rows: list[Row] = []
    if false := by_standing(chain.PRINTED, "refuted"):
        names = ", ".join(chain.PRINTED[step] for step in false)
        rows.append((badge("refuted"), Text(f"The paper, as printed: {names}.", "bold")))
    if held := by_standing(chain.REPAIRED_THEOREMS, "proved"):
        names = ", ".join(chain.REPAIRED_THEOREMS[step] for step in held)
        rows.append((badge("proved"), f"In its place, from the cited lemmas: {names}."))
    if assumed := by_standing(steps, "assumed"):
        rows.append((badge("assumed"), f"Not checked: {', '.join(step.id for step in assumed)}."))
    if solving.solved.ok:
        rows.append(("(17) = δ", f"κ = {_shown(solving.solved_kappa())}, which is no guarantee."))
    rows += tally(steps)
    rows.append(("", "For one step and its proof: vcforget verify --step ID"))
    return Panel(columns(rows), title="Findings", title_align="left")


def print_report(console: Console) -> None:
    steps = findings.with_all_beneath(chain.STEPS.values())
    console.print(Text("Akaho, VC dimension theory for a learning system with forgetting", "bold"))
    console.print(Text(f"{LEGEND}\n"))
    for title, sections in (
        ("The paper's chain", chain.PAPER),
        ("The repaired chain", chain.REPAIRED),
    ):
        console.print(Rule(Text(title.upper(), "bold"), characters="═"))
        for section in sections:
            console.print(*_section(section))
    console.print(Rule(Text("What is trusted", "bold"), align="left", style="dim"))
    console.print(columns([*_trusted(steps), ("", "")]), _summary(steps))


def print_step(console: Console, step: Step) -> None:
    outcome, rows = step.outcome, [heading(step)]
    rows += [*_claim(step, "claim", omitting=()), *_details(step), *_warnings(step), ("", "")]
    for line in outcome.lines:
        continued = line.word == "so"
        said = _shown(line.claim)
        if continued:
            said = "… " + said.removeprefix(_shown(line.claim.args[0])).lstrip()
        reasons = ", ".join(findings.cited_by(line))
        text = Text.assemble(
            "│ " * line.depth, said, (f"   by {reasons}" if reasons else "", "dim")
        )
        rows.append(("" if continued else line.word, text))
    if outcome.certificate is not None:
        rows.append(
            ("so", "the claim holds" if outcome.status == "proved" else "the claim fails there")
        )
        rows += [("", ""), ("rules", ", ".join(outcome.rules))]
    console.print(columns(rows))
    if outcome.rests_on:
        console.print(columns([("rests on", ""), *map(heading, outcome.rests_on)]))
