"""The language in which steps are stated and proved."""

from vcforget.proofs.declaring import Lemma, assumption, refutation, theorem

__all__ = ["Lemma", "assumption", "refutation", "theorem"]
