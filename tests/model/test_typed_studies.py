"""Saving over a study that somebody typed."""

import json
import re
import tomllib
from importlib.resources import files as resources
from itertools import count

import pytest
import tomlkit
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import model
from model.study import edits, files
from model.study.saving import dumps
from tests.studies import documents, random_document, study_of

TYPED = """\
# For the second chapter.
format = 1
title = 'Verse # prose'   # a working title

# The space is Anna's.
[space]
parameters = ["V2", "pro"]  # in this order
sentences = [  # from the corpus
  # Main clauses
  {text="X V S", masks=["1*"], weight=1},   # the trigger
  {text="S V O", masks=["**"]},
  # Null subjects
  {text="X V", masks=["*1"]}  # rare
]

# Children
[learner]
examples = 1e3  # a guess

# Towns
[communities.north]  # cold
start = "11"

# The other town
[communities.south]
hears = { north = 1, south = 9 }  # by the river

[history]
rows = [
  [1400, 2, 20],  # one scribe
  [1450, 5, 20],
]
"""


def resaved(tmp_path, text, change):
    path = tmp_path / "s.toml"
    path.write_bytes(text.encode())
    study = change(model.load(path))
    model.save(study, path)
    again = model.load(path)
    assert again == study
    assert [list(again.communities), list(again.events)] == [list(study.communities), list(study.events)]
    return path.read_bytes().decode()


def test_only_what_changed_is_rewritten(tmp_path):
    saved = resaved(tmp_path, TYPED, lambda study: model.with_setting(study, "learner.examples", 20))
    lines = iter(saved.splitlines())
    assert all(line in lines for line in TYPED.replace("1e3", "20").splitlines())  # and in order
    for heading in ("Anna's.\n[space]", "# Children\n[learner]", "town\n[communities.south]"):
        assert heading in saved
    assert resaved(tmp_path, saved, lambda study: study) == saved


def test_a_moved_sentence_takes_its_comments_along(tmp_path):
    saved = resaved(tmp_path, TYPED, lambda study: edits.keep_sentences(study, [2, 0, 1]))
    expected = """sentences = [  # from the corpus
  # Null subjects
  {text="X V", masks=["*1"]},  # rare
  # Main clauses
  {text="X V S", masks=["1*"], weight=1},   # the trigger
  {text="S V O", masks=["**"]},
]"""
    assert expected in saved


def test_renamed_parts_keep_their_comments_and_places(tmp_path):
    def rename(study):
        study = edits.change_sentences(study, {0: study.space.sentences[0]._replace(text="adv V S")})
        return edits.rename_communities(study, {"north": "York"})

    saved = resaved(tmp_path, TYPED, rename)
    assert '{ text = "adv V S", masks = ["1*"], weight = 1 },   # the trigger' in saved
    assert "# Towns\n[communities.York]  # cold\n" in saved


def test_a_comment_on_a_removed_part_is_not_left_to_describe_another(tmp_path):
    saved = resaved(tmp_path, TYPED, lambda study: edits.keep_sentences(study, [1, 2]))
    assert '# {text="X V S", masks=["1*"], weight=1},  # the trigger' in saved
    assert "# Main clauses" in saved


def test_observations_keep_their_form_and_their_exact_text(tmp_path):
    rows = [[1400, "2.0", 20], [1450, 5, 20]]
    saved = resaved(tmp_path, TYPED, lambda study: model.with_setting(study, "history.rows", rows))
    assert "  [1400, 2.0, 20],  # one scribe\n  [1450, 5, 20],\n" in saved


def test_line_ends_and_a_byte_order_mark_stay(tmp_path):
    typed = "\ufeff" + TYPED.replace("\n", "\r\n")
    saved = resaved(tmp_path, typed, lambda study: model.with_setting(study, "notes", "one\n\n\n[two]\n"))
    assert saved.startswith("\ufeff# For the second chapter.\r\n")
    assert saved.count("\n") == saved.count("\r\n")


def test_a_copy_can_be_laid_out_like_its_original(tmp_path):
    (tmp_path / "a.toml").write_text(TYPED)
    model.save(model.load(tmp_path / "a.toml"), tmp_path / "b.toml", like=tmp_path / "a.toml")
    assert "examples = 1e3  # a guess" in (tmp_path / "b.toml").read_text()


@pytest.mark.parametrize(
    "old",
    [b"\xff\xfe", b"[broken", b"space = 3\nformat = 1.0\nevents = 1 #\n[[learner]]\n[title]\nx = 1979-05-27"],
)
def test_a_file_that_is_no_study_can_be_saved_over(old, tmp_path):
    (tmp_path / "s.toml").write_bytes(old)
    model.save(model.load("wave"), tmp_path / "s.toml")
    assert model.load(tmp_path / "s.toml") == model.load("wave")


@pytest.mark.parametrize("name", files.examples())
def test_every_line_of_an_example_is_still_there(name, tmp_path):
    typed = (resources("resources") / "examples" / f"{name}.toml").read_text("utf-8")
    saved = resaved(tmp_path, typed, lambda study: model.with_setting(study, "seed", 5))
    headings = re.findall(r"^\[.*\]$", typed, re.MULTILINE)
    assert [line for line in saved.splitlines() if line in headings] == headings
    assert typed[typed.index("notes") : typed.rindex('"""')] in saved


def test_a_large_study_is_not_read_by_tomlkit_sentence_by_sentence(tmp_path, monkeypatch):
    study = study_of(random_document(5, 5000, seed=1))
    typed = dumps(study).replace("] },\n", "] },  # checked\n")
    read, parse = [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: read.append(text) or parse(text))
    saved = resaved(tmp_path, typed, lambda study: edits.keep_sentences(study, range(4999, -1, -1)))
    assert saved.count("] },  # checked\n") == 5000
    assert len(read) == 1
    assert "masks" not in read[0]


class Typist:
    """Writes a document in any of the ways that TOML allows, with numbered comments."""

    def __init__(self, random):
        self.random, self.numbers = random, count()

    def beside(self):
        return self.random.choice(["", f'  # note {next(self.numbers)}; "it\'s" [a], {{b}}'])

    def above(self):
        return self.random.choice(["", "", "\n", f"# note {next(self.numbers)};\n"])

    def path(self, keys):
        return ".".join(key if key.isalnum() else json.dumps(key) for key in keys)

    def value(self, value):
        if isinstance(value, dict):
            return "{" + ", ".join(self.pairs(value, (), inline=True)) + "}"
        if not isinstance(value, list):
            return json.dumps(value)
        if self.random.random() < 0.5:
            return "[" + ", ".join(map(self.value, value)) + "]"
        lines = [f"{self.above()}  {self.value(entry)},{self.beside()}\n" for entry in value]
        return f"[{self.beside()}\n{''.join(lines)}{self.above()}]"

    def pairs(self, table, prefix, inline=False):
        for key, value in table.items():
            if isinstance(value, dict) and value and self.random.random() < (0.2 if inline else 0.5):
                yield from self.pairs(value, (*prefix, key), inline)
            else:
                yield f"{self.path((*prefix, key))} = {self.value(value)}"

    def table(self, table, keys=()):
        def may_have_heading(value):
            entries = value if isinstance(value, list) else [value]
            return entries and all(isinstance(entry, dict) for entry in entries)

        headed = [
            key for key, value in table.items() if may_have_heading(value) and self.random.random() < 0.6
        ]
        own = {key: value for key, value in table.items() if key not in headed}
        text = "".join(f"{self.above()}{pair}{self.beside()}\n" for pair in self.pairs(own, ()))
        for key in headed:
            path = self.path((*keys, key))
            if isinstance(table[key], list):
                for entry in table[key]:
                    text += f"{self.above()}[[{path}]]{self.beside()}\n{self.table(entry, (*keys, key))}"
                continue
            body = self.table(table[key], (*keys, key))
            is_implied = body.startswith("[") and self.random.random() < 0.7
            text += body if is_implied else f"{self.above()}[{path}]{self.beside()}\n{body}"
        return text


@st.composite
def whole_documents(draw):
    def some(names):
        return draw(st.lists(st.sampled_from(names), unique=True))

    document = {"format": 1, "notes": draw(st.text("a#'\"\\\n\r[é", max_size=8)), **draw(documents())}
    towns = some(["north", "south", "the coast"])
    document["communities"] = {name: {"hears": dict.fromkeys(some(towns) or [name], 1)} for name in towns}
    document["events"] = {
        name: {"generation": 1, "path": "input.noise", "value": draw(st.sampled_from([0, 0.5]))}
        for name in some(["war", "print", "a plague"])
    }
    document["sweeps"] = {
        name: {"vary": [{"path": "input.noise", "values": [0, 0.5]}]} for name in some("ab")
    }
    if years := some([1400, 1450, 1500]):
        columns = draw(st.permutations(["year", "count", "total"]))
        rows = [{"year": year, "count": draw(st.sampled_from([2, 2.0])), "total": 9} for year in years]
        document["history"] = {"rows": [{key: row[key] for key in columns} for row in rows]}
    return document


@settings(phases=[Phase.generate])  # shrinking takes minutes
@given(
    whole_documents(),
    whole_documents(),
    st.randoms(use_true_random=True),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_any_study_saved_over_any_layout_is_itself_and_no_comment_is_lost(
    tmp_path, old, new, random, line_end, marked
):
    typed = Typist(random).table(old)
    assert tomllib.loads(typed) == old
    saved = resaved(tmp_path, "\ufeff" * marked + typed.replace("\n", line_end), lambda _: study_of(new))
    assert sorted(re.findall(r"# note \d+;", saved)) == sorted(re.findall(r"# note \d+;", typed))


@settings(phases=[Phase.generate])  # shrinking takes minutes
@given(whole_documents(), st.randoms(use_true_random=True))
def test_in_any_layout_a_changed_setting_keeps_the_comment_beside_it(tmp_path, document, random):
    typed = Typist(random).table(document | {"seed": 77}).replace("seed = 77", "seed  =  77 # lucky")
    saved = resaved(tmp_path, typed, lambda study: model.with_setting(study, "seed", 78))
    assert "\nseed  =  78 # lucky" in saved
