"""Whole documents: comments, macros, conditionals and files."""

import pytest

from vcforget import library, papers
from vcforget.errors import InputError
from vcforget.syntax.printing import as_text
from vcforget.syntax.tex.finding import is_marked_document

CHECK = "% vcforget: check\n"


@pytest.fixture
def paper(tmp_path):
    def written(body, preamble="", **others):
        for name, source in others.items():
            (tmp_path / name.replace("_", ".")).write_text(source)
        source = (
            f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
        )
        (tmp_path / "paper.tex").write_text(source)
        return papers.read_paper(tmp_path / "paper.tex")

    return written


def claims(paper):
    return [as_text(k.statement.claim) if k.is_stated else k.outcome.failure for k in paper.links]


@pytest.mark.parametrize(
    ("preamble", "display", "claim"),
    [
        (r"\renewcommand{\le}{\ge}", r"\[a \le b\]", "a ≥ b"),
        (r"\renewcommand{\le}{\ge}", r"\[a \leq b\]", "a ≤ b"),
        (r"\providecommand{\le}{\ge}\providecommand\s{b}", r"\[a \le \s\]", "a ≤ b"),
        (r"\let\ol\log \renewcommand*\log{\ol_2}", r"\[\log x < \ln x\]", "log(x)/log(2) < log(x)"),
        (r"\let\t\le \let\le=\ge \let\ge\t", r"\[a \ge b\]", "a ≤ b"),
        (r"\def\a{x}\let\b\a\def\a{y}", r"\[\a < \b\]", "y < x"),
        (r"\def\a{x}\edef\b{2z}", r"\[\a < \b\]", "x < 2z"),
        (r"\newcommand{\s}{a+b}", r"\[2\s < \frac\s2 + x^\s\]", "2a + b < (a + b)/2 + x^a + b"),
        (r"\newcommand{\p}[2][2]{#2^{#1}}", r"\[\p x < \p[3]{y}\]", "x² < y³"),
        (r"\def\q(#1,#2){\frac{#1}{#2}}", r"\[\q(a+1,b) < 1\]", "(a + 1)/b < 1"),
        (r"\NewDocumentCommand\q{m m}{#1 - #2}", r"\[\q ab < 1\]", "a − b < 1"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"\be a < b \ee", "a < b"),
        (r"\def\[#1\]{\begin{align}#1\end{align}}", r"\[a &< b\]", "a < b"),
        (r"\newcommand{\eq}[1]{$$#1$$}", r"\eq{a < b}", "a < b"),
        (r"\newenvironment{eq}{\[}{\]}", r"\begin{eq} a < b \end{eq}", "a < b"),
        (r"\DeclarePairedDelimiter\f\lfloor\rfloor", r"\[\f*{x} < \f[\big]{y}\]", "⌊x⌋ < ⌊y⌋"),
        (r"\DeclareMathOperator*{\reg}{Reg}", r"\[\reg_1 < 1\]", "Reg₁ < 1"),
        (r"\newif\ifd \dtrue \ifd\def\c{1}\else\def\c{2}\fi", r"\[\c < 3\]", "1 < 3"),
        (r"\newif\ifd \ifd\def\c{1}\else\def\c{2}\fi", r"\[\c < 3\]", "2 < 3"),
        (
            "\\def\\c{1}% \\def\\c{2}",
            "\\[\\c % + 5\n < 3 \\iffalse + \\ifx ab\\fi \\fi\\]",
            "1 < 3",
        ),
        (r"\def\c{1}", r"{\def\c{2}} \[\c < 3\]", "1 < 3"),
        (r"\def\c{1}\expandafter\def\csname c\endcsname{2}", r"\[\c < 3\]", "2 < 3"),
        (r"\def\c{1} $$b < 1$$", r"$a$ \def\c{2} \[\c < 3\]", "2 < 3"),
        (r"\def\c{1}", r"{\gdef\c{2}} \[\c < 3\]", "2 < 3"),
        ("", r"So $a$$b$ gives $$a < b \eqno(1)$$", "a < b"),
        ("", r"\verb|\[ 1 < 0 \]| \url{a%b} \[a < b\]", "a < b"),
    ],
)
def test_macros_mean_what_they_do_in_tex(paper, preamble, display, claim):
    assert claims(paper(CHECK + display, preamble)) == [claim]


@pytest.mark.parametrize(
    ("preamble", "reason"),
    [
        (r"\def\le{\le}", "nest 50 deep"),
        (r"\def\le{\le\le}", "nest 50 deep"),
        (r"\ifx\a\b \let\le\ge \fi", "cannot decide"),
        (r"\ifthenelse{\boolean{a}}{\let\le\ge}{}", "cannot decide"),
        (r"\AtBeginDocument{\let\le\ge}", "cannot decide"),
        (r"\RenewDocumentCommand\le{o}{<}", "not one that vcforget follows"),
    ],
)
def test_a_macro_that_cannot_be_followed_gives_no_verdict(paper, preamble, reason):
    refused, other = claims(paper(rf"{CHECK}\[a \le b\]{CHECK}\[a < b\]", preamble))
    assert reason in refused
    assert other == "a < b"


@pytest.mark.parametrize(
    "change",
    [
        r"\ifthenelse{1=1}{\renewcommand{\M}{3}}{}",
        r"\iftoggle{long}{}{\def\M{3}}",
        r"\IfFileExists{a}{\def\M{3}}{}",
        r"\csdef{M}{3}",
        r"\pgfmathsetmacro{\M}{3}",
        r"$\renewcommand{\M}{3} x$",
        r"\[\renewcommand{\M}{3} x\]",
    ],
)
def test_a_macro_that_may_have_changed_gives_no_verdict(paper, change):
    body = rf"{change} \def\c{{1}} {CHECK}\[\M = 2\] {CHECK}\[\c = 1\]"
    assert [link.status for link in paper(body, r"\def\M{2}").links] == ["unknown", "proved"]


def test_a_comment_of_ours_may_end_in_another(paper):
    body = "% vcforget: given $x > 1$ % the rate\n% vcforget: check % why not\n\\[x > 0\\]"
    assert [link.status for link in paper(body).links] == ["proved"]


def test_expansion_has_a_limit(paper):
    with pytest.raises(InputError, match="500,000 tokens"):
        paper(r"\a{x}", r"\def\a#1{\a{#1#1}}")


def test_declarations_last_until_their_environment_ends(paper):
    body = r"""% vcforget: integers $n$, $k$
        \begin{proof}
        % vcforget: given $x > 0$, $n \ge 1$ and $k \ge n$.
        % vcforget: check
        \[ x + n > 1 \]
        \end{proof}
        % vcforget: check
        \[ x + n > 1 \]"""
    assert [link.status for link in paper(body).links] == ["proved", "refuted"]


def test_what_is_not_typeset_is_not_read(paper):
    false = CHECK + r"\[1 < 0\]"
    hidden = [rf"\iffalse {false} \fi", rf"\begin{{comment}} {false} \end{{comment}}"]
    hidden += [
        rf"\hide{{{false}}}",
        "% % vcforget: check\n% \\[1 < 0\\]\n",
        "% vcforget reads it\n",
    ]
    found = paper("".join(hidden) + rf"\[2 < 1\] $$3 < 1$$ {CHECK}\[0 < 1\]", r"\def\hide#1{}")
    assert (claims(found), found.unmarked) == (["0 < 1"], 2)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("% vcforget: chek\n\\[a < b\\]", "WORD is one of"),
        ("% vcforget check\n\\[a < b\\]", "WORD is one of"),
        ("% vcforget - check\n\\[a < b\\]", "WORD is one of"),
        (
            f"\\iftoggle{{a}}{{}}{{\n% vcforget: given $a < b$\n}}{CHECK}\\[a < b\\]",
            "cannot decide",
        ),
        ("% vcfroget: check\n\\[a < b\\]", "WORD is one of"),
        ("% VCforget: check\n\\[a < b\\]", "WORD is one of"),
        ("% vcforget: check this\n\\[a < b\\]", "alone"),
        ("% vcforget: check by nothing\n\\[a < b\\]", "not the label of an earlier"),
        ("% vcforget: check by\n\\[a < b\\]", "alone"),
        (f"% vcforget: given alpha > 0\n{CHECK}\\[a < b\\]", r"as \$"),
        (f"% vcforget: given\n{CHECK}\\[a < b\\]", r"as \$"),
        (f"% vcforget: given $a > 0\n{CHECK}\\[a < b\\]", r"as \$"),
        (f"% vcforget: given $a < 1$ if $b > 0$ and $c > 0$\n{CHECK}\\[c > 0\\]", "may belong"),
        (f"% vcforget: given $a < 0$ or $a > 1$ and $c > 0$\n{CHECK}\\[c > 0\\]", "may belong"),
        (f"% vcforget: given $a_t < 1$ for all $t > 0$, $t < n$\n{CHECK}\\[0 < 1\\]", "may belong"),
        (CHECK, "marks nothing"),
        (f"{CHECK}{CHECK}\\[a < b\\]", "marks nothing"),
        (f"{CHECK}$a < b$\n\n\\[a < b\\]", "marks nothing"),
        (f"{CHECK}\\begin{{xalign}}a < b\\end{{xalign}}\\[a < b\\]", "marks nothing"),
        (f"\\[{CHECK}a < b\\]", "before the display"),
        (f"{CHECK}\\[a < b\\]\n% vcforget: given $a < b$", "no display after"),
        (f"\\ifx\\a\\b\n% vcforget: given $a < b$\n\\fi{CHECK}\\[a < b\\]", "cannot decide"),
        (rf"\iffalse {CHECK}\[a < b\]", r"has no \\fi"),
        (r"\input{missing}", "no file missing"),
        (r"\import{parts}{missing}", "no file parts/missing"),
        (r"\input{paper}", "within itself"),
        (r"\input{../other}", "outside the document's folder"),
        (r"\usepackage{../macros}", "outside the document's folder"),
    ],
)
def test_a_fault_in_the_document_is_an_error_with_its_line(paper, body, reason):
    with pytest.raises(InputError, match=rf"paper\.tex:\d+: .*{reason}"):
        paper(body)


def test_a_link_to_a_file_outside_is_not_followed(paper, tmp_path, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "other.tex").write_text("")
    (tmp_path / "part.tex").symlink_to(outside)
    with pytest.raises(InputError, match="outside"):
        paper(r"\input{part}")


def test_links_know_their_file_and_line(paper, tmp_path):
    part = f"Words.\n{CHECK}\\begin{{align}}\na &< \\c \\\\\n\n&\\le 3\n\\end{{align}}"
    found = paper(
        r"\include{part} \input last ",
        r"\usepackage[x]{amsmath, own}",
        own_sty="\\def\\c{2}\n\\endinput\n\\def\\c{5}",
        part_tex=part,
        last_tex=rf"{CHECK}\[0 < 1\]",
    )
    assert claims(found) == ["a < 2", "2 ≤ 3", "0 < 1"]
    places = [(link.file.name, link.line) for link in found.links]
    assert places == [("part.tex", 4), ("part.tex", 6), ("last.tex", 2)]
    assert [file.name for file in tmp_path.iterdir() if is_marked_document(file)] == ["paper.tex"]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("latin-1", "\r")])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    source = f"{CHECK}Hölder: \\[a % b\n < b\\]"
    (tmp_path / "paper.tex").write_text(source, encoding, newline=newline)
    (link,) = papers.read_paper(tmp_path / "paper.tex").links
    assert (as_text(link.statement.claim), link.line) == ("a < b", 3)


@pytest.mark.parametrize(
    ("comment", "display", "reason"),
    [
        ("random $X$", r"X' \ge 0", "another name"),
        ("random $X + Y$", r"Y_1 \ge 0", "only a name can"),
        ("functions $f$", r"f(x + 1) = f \cdot (x + 1)", "is a function"),
        (r"given $x \approx 1$", "x^2 > 0", r"paper.tex:3: \approx"),
        ("given $x > 0$ small", "x < 1", "may carry a condition"),
    ],
)
def test_what_is_in_force_and_not_read_gives_no_verdict(paper, comment, display, reason):
    (link,) = paper(f"% vcforget: {comment}\n{CHECK}\\[{display}\\]").links
    assert (link.status, link.line) == ("unknown", 5)
    assert reason in link.outcome.failure


def test_a_false_display_is_taken_whole(paper):
    false = "% vcforget: false\n"
    links = paper(rf"{false}\[0 \le x^2 \le x\] {false}\[0 \le x^2\] {false}\[1/2x < 0\]").links
    found = [(link.status, link.ok) for link in links]
    assert found == [("refuted", True), ("proved", False), ("unknown", False)]


def test_a_label_is_for_the_rows_of_its_equation(paper):
    rows = r"1 &< 2 \\ &< 3 \notag \\ &< 4 \label{a} \\ &< 5 \label{b}"
    links = paper(rf"{CHECK}\begin{{align}}{rows}\end{{align}}").links
    assert [link.id for link in links] == ["paper.display1", "a.1", "a.2", "b"]
    assert papers.named("a", links) == links[1:3]
    links = paper(rf"{CHECK}\begin{{multline}}1 < 2 \\ < 3 \label{{a}}\end{{multline}}").links
    assert papers.named("a", links) == links


def test_an_earlier_label_helps(paper):
    body = r"""% vcforget: given $x > 0$
        % vcforget: check
        \begin{equation} \log x \le x - 1 \label{tangent} \end{equation}
        % vcforget: check by tangent
        \[ \log x < x \]"""
    first, second = paper(body).links
    assert (second.using, second.status) == ([first], "proved")


def test_a_lemma_of_the_library_helps(paper):
    body = r"""% vcforget: integers $n$
        % vcforget: given $n \ge 1$
        % vcforget: check by cauchy_schwarz
        \[ \Bigl(\sum_{i=1}^n x_i y_i\Bigr)^2 \le \sum_{i=1}^n x_i^2 \sum_{i=1}^n y_i^2 \]"""
    (link,) = paper(body).links
    assert (link.status, link.rests_on) == ("proved", [library.cauchy_schwarz.id])
