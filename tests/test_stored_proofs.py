"""A stored proof saves the search, and can never pass a step that would not pass without it."""

import json
import lzma
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from vcforget.certificates import nodes, store
from vcforget.commands.main import main
from vcforget.kernel import facts, solver
from vcforget.kernel.errors import RefusedError
from vcforget.proofs import findings, fingerprints, judging, proof_files, saving, stored
from vcforget.report.catalogue import steps as our_steps

PROOFS = """
from vcforget.proofs import *

MARGIN = "1"
tangent = theorem("tangent", "ln(x) <= x - 1", given=["x > 0"])
guess = assumption("guess", "y + 1 > y")
unused = assumption("unused", "y + 2 > y")
refutation("strict", "ln(x) < x - 1", given=["x > 0"], at={"x": 1})
theorem("leaning", "y + 3 > y", using=[guess])


def first_line(p):
    return p.have(f"ln(x) + {MARGIN} <= x", by=tangent)


@theorem("written", "ln(x) < x", given=["x > 0"])
def written(p):
    first_line(p)
"""
PROVED = ["tangent", "strict", "leaning", "written"]


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "my_proofs.py").write_text(PROOFS)
    return path


@pytest.fixture
def verify(source, capsys, monkeypatch):
    """Gives the exit code, the steps by id, the ids that were searched for, and the remarks."""

    def run(*options):
        searched = []
        token = stored.searching.set(lambda step: searched.append(step) or judging.judge(step))
        try:
            code = main(["verify", str(source), "--json", *options])
        finally:
            stored.searching.reset(token)
        out, err = capsys.readouterr()
        ids = {step.id for step in searched if step.expected != "assumed"}
        return code, {step["id"]: step for step in json.loads(out)["steps"]}, ids, err

    return run


def edit(source, old, new):
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))


def loaded(source):
    return {step.id: step for step in proof_files.load([str(source)])}


def test_saved_proofs_give_the_same_report_with_no_search(source, verify, capsys):
    main(["verify", str(source), "--step", "written", "--depth", "1"])
    listing = capsys.readouterr().out
    _, report, searched, err = verify()
    assert (searched, err, [*source.parent.iterdir()]) == ({*PROVED}, "", [source])
    assert verify("--save") == (0, report, searched, f"wrote {store.beside(source)}\n")
    assert verify("--timeout", "1e-9", "--step", "written")[0] == 0
    assert verify() == (0, report, set(), "")
    assert verify("--search") == (0, report, searched, "")
    main(["verify", str(source), "--step", "written", "--depth", "1"])
    assert capsys.readouterr().out == listing


def test_a_file_is_rewritten_only_when_stale_and_with_the_same_bytes(source, verify):
    verify("--save")
    before = (path := store.beside(source)).read_bytes()
    assert verify("--save")[2:] == (set(), "")
    (elsewhere := source.parent / "elsewhere").mkdir()
    source.rename(moved := elsewhere / source.name)
    command = [sys.executable, "-m", "vcforget", "verify", moved, "--save"]
    subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONHASHSEED": "7"})
    assert store.beside(moved).read_bytes() == before == path.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("    first_line(p)\n", "    # a comment\n    first_line(\n        p,\n    )\n", []),
        ('"written",', '"written", title="A title", claim=', []),
        ("MARGIN = ", 'assumption("new", "x^2 >= 0")\nMARGIN = ', []),
        ('"ln(x) < x"', '"ln(x) < x + 1"', ["written"]),
        ("    first_line(p)\n", '    first_line(p)\n    p.have("x > -1")\n', ["written"]),
        ("} <= x", "} <= x + 0", ["written"]),
        ('MARGIN = "1"', 'MARGIN = "1/2"', ["written"]),
        ('"ln(x) <= x - 1"', '"ln(x) + 1 <= x"', ["tangent", "written"]),
        ("y + 1 > y", "y + 1 >= y", ["leaning"]),
        ("using=[guess]", "using=[unused]", ["leaning"]),
        ("using=[guess]", 'using=[guess], via=["y^2 >= 0"]', ["leaning"]),
    ],
)
def test_what_makes_a_proof_stale(source, verify, old, new, stale):
    verify("--save")
    edit(source, old, new)
    code, _, searched, err = verify()
    assert (code, searched) == (0, {*stale})
    assert ("was not used for " + ", ".join(stale) in err and "--save" in err) == bool(stale)
    assert (bool(verify("--save")[3]), *verify()[2:]) == (bool(stale), set(), "")


def test_a_helper_in_another_module_is_part_of_the_proof(source, verify):
    (helper := source.with_name("helping.py")).write_text("def line(p):\n    p.have('x > -1')\n")
    edit(source, "    first_line(p)\n", "    first_line(p)\n    helping.line(p)\n")
    edit(source, "MARGIN = ", "import helping\nMARGIN = ")
    verify("--save")
    del sys.modules["helping"]
    edit(helper, "x > -1", "x > +1")
    code, steps, searched, _ = verify()
    del sys.modules["helping"]
    assert (code, steps["written"]["status"], searched) == (1, "unknown", {"written"})


def test_a_proof_may_keep_notes_as_it_runs(source, verify):
    edit(source, "    first_line(p)\n", "    NOTES.append(first_line(p))\n")
    edit(source, "MARGIN = ", "NOTES = []\nMARGIN = ")
    verify("--save")
    assert verify()[2:] == (set(), "")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("    with suppress(ImportError): import helping", "helping is imported inside a function"),
        ("    p.use(globals()['unused'])", "comes by unused only as it runs"),
    ],
)
def test_a_proof_that_cannot_be_followed_is_not_stored(source, verify, line, why):
    edit(source, "    first_line(p)\n", f"    first_line(p)\n{line}\n")
    edit(source, "MARGIN = ", "from contextlib import suppress\nMARGIN = ")
    code, _, _, err = verify("--save")
    assert (code, "the proof of written cannot be stored" in err, why in err) == (0, True, True)
    assert verify()[2] == {"written"}


def test_a_proof_that_fetches_one_of_our_steps_is_stored(source, verify):
    source.write_text(
        "import vcforget\nfrom vcforget.proofs import theorem\n"
        "ours = vcforget.step('paper.normalisation').statement\n"
        "theorem('again', ours.claim, given=ours.given).proof(\n"
        "    lambda p: vcforget.step('paper.normalisation'))\n"
    )
    verify("--save")
    _, steps, searched, err = verify()
    assert (steps["again"]["rests_on"], searched, err) == (["paper.normalisation"], set(), "")


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ('"ln(x) <= x - 1"', '"ln(x) <= x - 2"', "tangent"),
        ("y + 1 > y", "y > y", "guess"),
        ('{"x": 1}', '{"x": 2}', "strict"),
    ],
)
def test_what_is_now_wrong_fails_and_saving_loses_nothing(source, verify, old, new, name):
    verify("--save")
    edit(source, old, new)
    code, steps, *_ = verify("--save")
    assert (code, steps[name]["status"] == steps[name]["expected"]) == (1, False)
    edit(source, new, old)
    assert verify()[2] <= {"leaning"}


def test_saving_drops_what_is_no_longer_declared_unless_one_step_is_chosen(source, verify):
    verify("--save")
    edit(source, '"leaning"', '"renamed"')
    verify("--save", "--step", "renamed")
    assert {entry.id for entry in store.read(store.beside(source))} == {*PROVED, "renamed"}
    verify("--save")
    assert "leaning" not in {entry.id for entry in store.read(store.beside(source))}


def test_a_step_that_moves_to_another_file_takes_its_proof_along(source, verify):
    verify("--save")
    (leaving,) = (line for line in PROOFS.splitlines() if "strict" in line)
    edit(source, leaving, "")
    (other := source.with_name("proofs.py")).write_text(f"from vcforget.proofs import *\n{leaving}")
    assert main(["verify", str(source.parent), "--save"]) == 0
    ids = [{entry.id for entry in store.read(store.beside(each))} for each in (source, other)]
    assert ids == [{*PROVED} - {"strict"}, {"strict"}]


def repacked(change):
    return lambda packed: lzma.compress(change(lzma.decompress(packed)))


def with_field(name, value):
    def change(text):
        (content := json.loads(text))["proofs"][0][name] = value
        return json.dumps(content).encode()

    return repacked(change)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda packed: b"", "damaged"),
        (lambda packed: packed[:-1], "damaged"),
        (lambda packed: packed + b"more", "damaged"),
        (lambda packed: packed[:99] + bytes([packed[99] ^ 1]) + packed[100:], "damaged"),
        (repacked(lambda text: b"[" * 100_000), "damaged"),
        (repacked(lambda text: b"\xff" + text), "damaged"),
        (repacked(lambda text: b'{"version": 2, "proofs": [[]]}'), "damaged"),
        (repacked(lambda text: b'{"version": 2, "proofs": []}'), "no proof under that name"),
        (repacked(lambda text: text.replace(b'"version":2', b'"version":3')), "not of format 2"),
        (repacked(lambda text: text.replace(b'"x', b'"y').replace(b'"gt', b'"ge')), "stale"),
        *((with_field(name, [[]]), "damaged") for name in store.Entry._fields),
        (with_field("lemmas", 7), "damaged"),
        (repacked(lambda text: text + b" " * 2**20), "past the limit of 1 MiB"),
    ],
)
def test_a_damaged_file_is_told_of_and_not_used(source, verify, monkeypatch, damage, said):
    monkeypatch.setattr(store, "MAX_BYTES", 2**20)
    _, report, *_ = verify("--save")
    whole = (path := store.beside(source)).read_bytes()
    path.write_bytes(damage(whole))
    code, steps, searched, err = verify("--save")
    assert (code, steps, searched, path.read_bytes()) == (0, report, {*PROVED}, whole)
    assert f"{path.name} was not used" in err
    assert said in err


def test_a_file_of_the_package_that_is_run_as_a_users_is_not_saved(source, verify, monkeypatch):
    """Its steps would see their own tagged twins, and be proved from them."""
    monkeypatch.setattr(saving, "_PACKAGE", source.parent)
    code, _, _, err = verify("--save")
    assert (code, store.beside(source).exists()) == (0, False)
    assert err.count("only by `verify --save` with no path") == 1


def test_a_file_that_cannot_be_written_is_an_error(source, verify):
    store.beside(source).mkdir()
    code, _, _, err = verify("--save")
    assert (code, "cannot be read" in err, "cannot write" in err) == (2, True, True)


def forge(step, proof):
    """Anyone can compute a seal, so it is no defence."""
    entry = store.Entry(step.id, stored._seal(step, proof), [], proof)
    store.write(store.beside(step.file), [entry])


def nodes_of(step):
    return stored.written(step, step.outcome).nodes


def test_a_mutated_proof_of_a_true_claim_never_proves_a_false_one(source):
    steps, chance = loaded(source), random.Random(0)
    proofs = [nodes_of(steps[name]) for name in ("tangent", "written", "strict")]
    edit(source, '"ln(x) < x"', '"ln(x) < x - 1"')
    edit(source, '"strict", "ln(x) < x - 1"', '"strict", "ln(x) <= x - 1"')
    steps = loaded(source)
    for _ in range(300):
        proof = json.loads(chance.choice(proofs))
        for _ in range(chance.randrange(3)):
            place, other = chance.randrange(len(proof)), chance.choice(proof)
            if isinstance(node := proof[place], list) and chance.random() < 0.8:
                part = chance.randrange(len(node))
                swaps = ["lt", "le", "gt", "by axiom", "by evaluate"] if part == 0 else range(-2, 9)
                node[part] = chance.choice(swaps)
            else:
                proof[place] = other
        for name in ("written", "strict"):
            with pytest.raises(nodes.UnusableError):
                stored.replayed(steps[name], store.Entry(name, "", [], json.dumps(proof)))


@pytest.mark.parametrize("rule", ["assume", "named", "_fact"])
def test_a_forged_file_cannot_take_a_claim_on_trust(source, verify, monkeypatch, rule):
    edit(source, '"y + 3 > y"', '"y - 3 > y"')
    step, true = loaded(source)["leaning"], facts.evaluate(facts.all_of())
    arguments = {
        "assume": ("guess", (), step.statement.claim),
        "named": ("guess", true),
        "_fact": ("z3", (), step.statement.claim),
    }[rule]
    false = facts.assume("guess", (), step.statement.claim)
    false._fill(call=(rule, {}, *arguments), label="")
    forge(
        step, nodes.written((false, true, true, judging.Witness(), [], []), stored._RECORDS, None)
    )
    code, steps, _, err = verify()
    assert (code, steps["leaning"]["status"]) == (1, "refuted")
    assert "leaning: the kernel does not accept the stored proof" in err


def test_a_forged_file_cannot_lean_on_a_step_that_is_not_declared_as_a_lemma(source, verify):
    edit(source, "using=[guess]", "using=[unused]")
    proof = nodes_of(loaded(source)["leaning"])
    edit(source, "using=[unused]", "using=[guess]")
    forge(loaded(source)["leaning"], proof)
    _, steps, searched, _ = verify()
    assert ("leaning" in searched, steps["leaning"]["conditional_on"]) == (True, ["guess"])


def test_a_forged_file_cannot_make_a_step_its_own_lemma(source, verify):
    edit(source, '"ln(x) < x"', '"ln(x) <= x - 1"')
    steps = loaded(source)
    before, after = (fingerprints.key(steps[name]) for name in ("tangent", "written"))
    proof = nodes_of(steps["written"]).replace(before, after)
    edit(source, "    first_line(p)\n", "    raise ValueError(written)\n")
    forge(loaded(source)["written"], proof)
    code, steps, _, err = verify()
    assert (code, steps["written"]["status"], "uses written itself" in err) == (1, "unknown", True)


def test_a_forged_file_cannot_stretch_an_assumption_to_other_sorts(source):
    steps = loaded(source)
    assert stored._inferred(facts.resort, steps["tangent"].fact, "integer").rule == "resorting"
    with pytest.raises(RefusedError, match="one sort"):
        stored._inferred(facts.resort, steps["leaning"].fact, "integer")


def test_a_z3_that_needs_ten_times_the_effort_still_replays(source, verify, monkeypatch):
    honest, enough = solver.unsatisfiable, {}

    def noting(question, effort, linear):
        if is_refuted := honest(question, effort, linear):
            enough[question] = min(effort, enough.get(question, effort))
        return is_refuted

    monkeypatch.setattr(solver, "unsatisfiable", noting)
    verify("--save")
    monkeypatch.setattr(
        solver, "unsatisfiable", lambda q, effort, _: effort >= 10 * enough.get(q, 0)
    )
    stored._inferred.cache_clear()
    assert loaded(source)["written"].outcome.stored is not None


def test_every_rule_of_the_kernel_can_be_replayed():
    public = {name: f for name, f in vars(facts).items() if callable(f) and name[0] != "_"}
    making = {
        n for n, f in public.items() if getattr(f, "__annotations__", {}).get("return") == "Fact"
    }
    assert making - {*facts.RULES} == {"assume", "named"}


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_pytest_saves_replays_and_searches(source, options):
    def run(*more):
        command = [sys.executable, "-m", "pytest", source.name, *more]
        return subprocess.run(command, cwd=source.parent, capture_output=True, text=True)

    edit(source, "    first_line(p)\n", "    first_line(p)\n    open('searched', 'w').close()\n")
    assert "vcforget: wrote" in run("--vcforget-save", *options).stdout
    assert {entry.id for entry in store.read(store.beside(source))} == {*PROVED}
    (mark := source.with_name("searched")).unlink()
    if options:
        return
    edit(source, "y + 3 > y", "y + 4 > y")
    done = run()
    assert (done.returncode, mark.exists()) == (0, False)
    assert (
        "not used for leaning: the stored proof is stale. Renew it with --vcforget-save"
        in done.stdout
    )
    assert (run("--vcforget-search").returncode, mark.exists()) == (0, True)


CHAIN = """
from vcforget.proofs import assumption, theorem

def link(k, before):
    step = theorem(f"link{k}", f"x > {-k}", given=["x > 0"], example={"x": 1})
    return step.proof(lambda p: p.have(f"x > {-k}", by=before))

last = assumption("link0", "x > 0", given=["x > 0"])
for k in range(1, 1001):
    last = link(k, last)
"""


def test_a_chain_of_a_thousand_lemmas_is_searched_and_replayed_from_its_far_end(source, verify):
    source.write_text(CHAIN)
    for options, count in ((["--save"], 1000), ([], 0)):
        code, steps, searched, _ = verify("--step", "link1000", *options)
        assert (code, len(steps), len(searched)) == (0, 1001, count)
        assert steps["link1000"]["conditional_on"] == ["link0"]


def test_a_long_circle_of_lemmas_proves_nothing(source):
    source.write_text(
        "from vcforget.proofs import theorem\n"
        "ring = [theorem(f'ring{k}', 'x^2 >= 0') for k in range(15)]\n"
        "for k, step in enumerate(ring):\n"
        "    step.proof(lambda p, k=k: ring[k - 1].fact and None)\n"
    )
    steps = loaded(source).values()
    assert {step.status for step in steps} == {"unknown"}
    assert any("itself" in step.outcome.failure for step in steps)


def test_none_of_our_stored_proofs_is_stale():
    steps = [s for s in findings.with_all_beneath(our_steps()) if s.outcome.certificate is not None]
    advice = "run `python3 run.py verify --save`, and commit the files that it writes"
    searched = [step for step in steps if step.outcome.stored is None]  # perhaps by another test
    assert [step.id for step in searched if replace(step).outcome.stored is None] == [], advice
    kept = {(path, entry.id) for path in saving.shipped() for entry in store.read(path)}
    assert kept == {(store.beside(step.file), step.id) for step in steps}, advice
