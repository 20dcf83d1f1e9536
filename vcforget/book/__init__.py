"""What the notebooks call. The pictures are in `vcforget.book.figures`."""

from vcforget.book.showing import beside, proof, step

__all__ = ["beside", "proof", "step"]
