import pytest

import model
from langchange_gui.cli import main
from tests.commands import table
from tests.studies import two_grammars


def share_of_l2(capsys, *more):
    return float(table(capsys, "run", "figure-3", *more)[-1]["L2"])


def test_sentences_are_ranked_by_their_effects(capsys):
    rows = table(capsys, "explain", "figure-3", "--observe", "L2")
    assert list(rows[0]) == ["sentence", "effect"] and len(rows) == 72
    sizes = [round(abs(float(row["effect"])), 10) for row in rows]
    assert sizes == sorted(sizes, reverse=True)
    path = f'space.sentences."{rows[0]["sentence"]}".weight'
    above, below = (share_of_l2(capsys, "--set", f"{path}={weight}") for weight in (1.0001, 0.9999))
    assert float(rows[0]["effect"]) == pytest.approx((above - below) / 0.0002, rel=1e-6)


def test_each_tipping_point_brings_one_half(capsys):
    rows = table(capsys, "explain", "figure-3", "--observe", "L2", "--table", "tipping")
    assert {bool(row["tips_at"]) for row in rows} == {True, False}
    for row in rows:
        if row["tips_at"]:
            assert share_of_l2(capsys, "--set", f"{row['setting']}={row['tips_at']}") == pytest.approx(0.5)
        else:
            assert row["verdict"].startswith("does not tip")


def test_the_default_is_what_the_data_observe(capsys):
    asked = table(capsys, "explain", "figure-3", "--count", "V S", "--among", "S V")
    observed = 'history.observe={sentences=["V S"], among=["V S", "S V"]}'
    assert table(capsys, "explain", "figure-3", "--set", observed) == asked
    assert table(capsys, "explain", "figure-3") == table(capsys, "explain", "figure-3", "--observe", "+V2")


def test_a_tie_is_blank_and_explained(capsys, tmp_path):
    model.save(two_grammars(0.5, 0.5, kind="selectional"), tmp_path / "tie.toml")
    assert main(["explain", str(tmp_path / "tie.toml")]) == 0
    printed = capsys.readouterr()
    assert printed.out.split() == ["sentence,effect", "both,0.0", "first,", "second,"]
    assert "No effect is given for 2 sentences" in printed.err


@pytest.mark.parametrize(
    "options",
    [["--observe", "+V3"], ["--among", "V S"], ["--count", "V V"], ["--observe", "L2", "--count", "V S"]],
)
def test_a_bad_outcome_is_refused(options, capsys):
    assert main(["explain", "figure-3", *options]) == 2
    assert not capsys.readouterr().out
