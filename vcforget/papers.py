r"""The marked displays of a LaTeX document as steps, one for each link.

A link's id is its label, with .1, .2 and so on if the equation has several. With no label, the
third marked display of paper.tex is paper.display3. A label takes in the \notag rows before it.
A mark and its display stand in one paragraph. A folder stands for the marked documents in it, and
under pytest `check by` may name the proof files beside the document.

A letter before a bracket is a factor if it also stands where only a number can, as in a hypothesis
α > 0, and never before a lone name, as in σ(x). Each arrow of a chain is a link, and what it joins
is not claimed. \forall x > 0 replaces what is given about x alone. Any other hypothesis that may
narrow a `for all` leaves it with no verdict.

Definitions may redefine \le or \log, and end with their group. A macro that is defined under a
condition other than \iffalse or \newif, or inside a formula, gives no verdict to the displays that
use it. A document may have 5 MB of UTF-8 in 1,000 files. Macros may nest 50 deep and expand to
500,000 tokens in all, and a display may have 5,000.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path

from vcforget.errors import InputError
from vcforget.kernel.terms import Term
from vcforget.proofs import proof_files
from vcforget.proofs.declared import Outcome
from vcforget.proofs.steps import Step
from vcforget.syntax.declarations import Declared
from vcforget.syntax.python_files import is_proof_file
from vcforget.syntax.reading import Reading
from vcforget.syntax.tex.documents import Display, read_document
from vcforget.syntax.tex.finding import is_marked_document
from vcforget.syntax.tex.statements import Claim, claims, whole
from vcforget.syntax.tex.tokens import Token, UnreadableError

Lemmas = Callable[[], Sequence[Step]]


@dataclass(eq=False)
class Paper:
    file: Path
    unmarked: int  # displays
    links: list["Link"] = field(default_factory=list)


@dataclass(eq=False, repr=False, kw_only=True)
class Link(Step):
    """One relation of a display, or the whole display if it is marked false."""

    paper: Paper
    path: Path  # its file, as it was named
    labels: Sequence[str]
    chain: tuple[int, int]  # the numbers of its display, and of its statement there

    @property
    def place(self) -> str:
        return self.title

    @property
    def typed(self) -> Mapping[Term, str]:
        """Nobody typed our text, so a report shows how the link was read."""
        return {}


@dataclass(eq=False, repr=False, kw_only=True)
class Unread(Link):
    """A display that gets no verdict. Its `conclusion` is the reason."""

    @cached_property
    def reading(self) -> Reading:
        raise InputError(self.conclusion)

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome("unknown", failure=f"no verdict: {self.conclusion}")


def load(paths: Sequence[str]) -> list[Step]:
    """The steps of proof files and of documents. A folder may hold both."""
    programs, documents = list[str](), list[Path]()
    for name in paths:
        path = Path(name)
        files = [*proof_files.files_in(path)]
        found = [path] if is_document(name) else sorted(filter(is_marked_document, files))
        documents += found
        programs += [name] if not found or any(map(is_proof_file, files)) else []
    steps = proof_files.load(programs)
    lemmas = steps[:].copy
    for file in {file.resolve(): file for file in documents}.values():
        if not (links := read_paper(file, lemmas, {step.id for step in steps}).links):
            raise InputError(f"{file} marks no display: put `% vcforget: check` before one")
        steps += links
    return steps


def links_of(file: Path) -> list[Link]:
    """For pytest, which has no command line: `check by` may name the proof files beside it."""
    programs = [str(each) for each in sorted(file.parent.iterdir()) if is_proof_file(each)]
    return read_paper(file, cache(partial(proof_files.load, programs))).links


def is_document(name: str) -> bool:
    return name.lower().endswith(".tex") and not Path(name).is_dir()


def named(name: str, steps: Iterable[Step]) -> list[Step]:
    """The step with this id, or the links of the equation with this label."""
    return [s for s in steps if name == s.id or (isinstance(s, Link) and name in s.labels)]


def unmarked(steps: Iterable[Step]) -> dict[str, int]:
    """How many displays nothing checks, in each document that these steps come from."""
    return {str(step.paper.file): step.paper.unmarked for step in steps if isinstance(step, Link)}


def left_out(file: str, count: int) -> str:
    return f"{count} display{'s' * (count != 1)} of {file}, which nothing has checked."


def read_paper(file: Path, lemmas: Lemmas = list, taken: Iterable[str] = ()) -> Paper:
    """`check by` may name what `lemmas` gives. No link gets an id that is `taken`."""
    document, ids = read_document(file), set(taken)
    paper = Paper(file, document.unmarked)
    for number, display in enumerate(document.displays, 1):
        using = [step for name in display.by for step in _helps(name, display.mark, paper, lemmas)]
        links = _links(paper, display, number)
        counts, seen = Counter(link.id for link in links), Counter[str]()
        for link in links:
            seen[link.id] += 1
            link.id += f".{seen[link.id]}" * (counts[link.id] > 1)
            while link.id in ids:
                link.id += "'"
            ids.add(link.id)
            link.using = using
        paper.links += links
    return paper


def _links(paper: Paper, display: Display, number: int) -> list[Link]:
    def link(claim: Claim, kind: type[Link] = Link) -> Link:
        # An id does not hold the line, so that a stored proof outlives a change to the prose.
        return kind(
            claim.labels[0] if claim.labels else f"{paper.file.stem}.display{number}",
            f"{claim.place.file}:{claim.place.line}",
            "refuted" if display.is_false else "proved",
            claim.given,
            claim.text,
            note=f"words set aside: {'; '.join(claim.asides)}" if claim.asides else "",
            integers=sorted(claim.declared.integers),
            random=sorted(claim.declared.random),
            functions=sorted(claim.declared.functions),
            file=claim.place.file.resolve(),
            line=claim.place.line,
            is_ours=False,
            paper=paper,
            path=claim.place.file,
            labels=claim.labels,
            chain=(number, claim.chain),
        )

    place, links = display.tokens[0], []
    try:
        found = claims(display.tokens, display.in_force)
        for claim in [whole(found)] if display.is_false else found:
            place = claim.place
            links.append(link(claim))
            _ = links[-1].reading  # so that what our text refuses is refused of the display
    except InputError as error:
        reason = str(error)  # which has the line of a hypothesis that is at fault
        if isinstance(error, UnreadableError) and display.holds(error.token):
            place, reason = error.token, error.reason
        return [link(Claim(reason, (), Declared(), place, display.labels), Unread)]
    return links


def _helps(name: str, mark: Token, paper: Paper, lemmas: Lemmas) -> Sequence[Step]:
    """A label stands for its chain as far as that equation."""
    if found := [link for link in named(name, paper.links) if isinstance(link, Link)]:
        chains, end = {link.chain for link in found}, paper.links.index(found[-1]) + 1
        return [link for link in paper.links[:end] if link.chain in chains]
    if steps := named(name, lemmas()):
        return steps
    import vcforget.library as library  # here, since most papers do without

    known = [step for steps in library.TOPICS.values() for step in steps]
    exported = vars(library).get(name)
    if steps := [exported] if isinstance(exported, Step) else named(name, known):
        return steps
    raise UnreadableError(
        mark,
        f"{name!r} is not the label of an earlier marked display, a lemma of the library, or a "
        "step of a proof file on the command line",
    )
