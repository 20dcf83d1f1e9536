"""Writes Statements.v from the steps that steps.txt lists: `python -m coq.statements`."""

from pathlib import Path

from coq import translation
from vcforget.derivations.chain import step_named
from vcforget.files import write_atomically
from vcforget.kernel.axioms import axioms
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.steps import Step

HOME = Path(__file__).resolve().parent
GENERATED = HOME / "Statements.v"
COMMAND = "python -m coq.statements"
AXIOMS = ("product_empty", "product_next", "iterate", "series_bounded", "limit", "sequence_limit")
HEADER = f"""(* Generated from derivations/ and the kernel's axioms by `{COMMAND}`. Do not edit.
   A proved step reads: hypotheses -> (the claim is defined) /\\ claim.
   A refuted step reads: somewhere, hypotheses /\\ (all is defined) /\\ ~ claim. *)
Require Import Reals.
From VCForget Require Import Meaning.
Open Scope R_scope.
"""


def listed() -> list[Step]:
    lines = (HOME / "steps.txt").read_text(encoding="utf-8").splitlines()
    return [step_named(name) for line in lines for name in line.partition("#")[0].split()]


def name_of(step: Step) -> str:
    return step.id.replace(".", "_")


def definition(step: Step) -> str:
    reading = {"proved": translation.holds, "refuted": translation.fails}.get(step.expected)
    if reading is None:
        raise translation.NoTranslationError(f"{step.id} is {step.expected}, so it has no proof")
    return f"Definition {name_of(step)} : Prop :=\n{reading(step.statement)}.\n"


def axiom(name: str) -> str:
    *given, claim = axioms()[name]
    return f"Definition axiom_{name} : Prop :=\n{translation.axiom(Statement((*given,), claim))}.\n"


def source() -> str:
    return "\n".join([HEADER, *map(definition, listed()), *map(axiom, AXIOMS)])


if __name__ == "__main__":
    write_atomically(GENERATED, source())
