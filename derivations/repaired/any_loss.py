"""What lets one proof serve for the 0/1 loss and for others.

Statements are written for the 0/1 loss. A proof that takes `under: Loss` says `under(term)` for a
term with that loss in it, and `under[step]` for that loss's version of an earlier step.
"""

from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.proofs.legacy import Step
from vcforget.tactics.proof import Proof


class Loss:
    """The 0/1 loss, for which there is nothing to change."""

    def __call__(self, t: Term) -> Term:
        return t

    def __getitem__(self, step: Step) -> Step:
        return step

    def majorant(self, p: Proof, below: Fact, b: Term, c: Term) -> tuple[Fact, Fact]:
        """From level + on_array(b, c) <= psi for the 0/1 loss, the same for this loss and some
        psi of its own, and that this psi is not negative."""
        return below, p.have(below.claim.args[1] >= 0)

    def on_every_array(self, p: Proof, small: Fact) -> Fact:
        """From E sup psi <= K over the picks of any array, the same for that psi of its own."""
        return small


ZERO_ONE = Loss()
