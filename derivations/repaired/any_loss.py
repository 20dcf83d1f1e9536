"""What lets one proof serve for the 0/1 loss and for others.

Statements are written for the 0/1 loss. A proof that takes `for_loss` calls it on a term or on an
earlier step, to get the version for the loss in hand.
"""

from typing import Protocol, TypeVar

from vcforget.proofs import Step, Term

Versioned = TypeVar("Versioned", Term, Step)


class ForLoss(Protocol):
    def __call__(self, original: Versioned, /) -> Versioned: ...


def zero_one(original: Versioned, /) -> Versioned:
    return original
