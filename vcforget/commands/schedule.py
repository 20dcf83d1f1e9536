"""The order in which each worker takes the steps. It bears on their speed, and on no verdict.

A worker certifies every lemma beneath its steps, so a lemma that two of them need is checked twice.
They work towards each other through a list in which steps with the same lemmas stand together.
"""

from collections.abc import Iterator, Sequence

from vcforget.proofs import stored
from vcforget.proofs.steps import Step


def orders(steps: Sequence[Step], workers: int) -> Iterator[list[int]]:
    """Pairs of workers start at opposite ends of a stretch, and go on through all the rest."""
    places = {step.id: place for place, step in enumerate(steps)}
    uses = [[places[name] for name in stored.lemmas(step) if name in places] for step in steps]
    lemmas = {place for used in uses for place in used}
    beneath = {top: _beneath(top, uses) for top in range(len(steps)) if top not in lemmas}
    largest = max(beneath.values(), key=len, default=set())
    tops = sorted(beneath, key=lambda top: len(beneath[top] & largest))
    pairs = (workers + 1) // 2
    for worker in range(workers):
        pair, is_backwards = divmod(worker, 2)
        start = (pair + is_backwards) * len(tops) // pairs
        order = [*tops[start:], *tops[:start]]
        # By then the lemmas are judged, unless a stored proof was stale.
        yield [*(order[::-1] if is_backwards else order), *sorted(lemmas)]


def _beneath(top: int, uses: Sequence[Sequence[int]]) -> set[int]:
    found, waiting = set[int](), [*uses[top]]
    while waiting:
        if (place := waiting.pop()) not in found:
            found.add(place)
            waiting += uses[place]
    return found
