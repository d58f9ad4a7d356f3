import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import model
from model.analyses.contrast import contrast, triggers
from model.study import edits, links
from model.study.files import reading
from model.tables.layout import Choices
from model.tables.questions import Question
from model.tables.reader import Source
from model.tables.spaces import read_space
from model.tables.writing import table_text
from model.work import finish
from tests import oracle
from tests.studies import documents, french, gibson_wexler, random_document, study_of

CLEAN = "sentence,masks,example,weight\nX V s,*1,où était-il allé déjà,1.5\nX V S,01 or 1*,,\n"
ENGLISH, FRENCH = "0001001100011", "0001001001000"


def imported(origin, **choices):
    choices = Choices.checked(choices)
    return finish(read_space(Source(origin, choices), choices))


def from_bytes(tmp_path, content, name="t.csv", **choices):
    (tmp_path / name).write_bytes(content)
    return imported(tmp_path / name, **choices)


def languages(space):
    return {space.bits(g): {space.texts[s] for s in space.languages.of(g)} for g in range(space.size)}


def meaning(space):
    return (
        space.parameter_names,
        space.labels,
        languages(space),
        [s._replace(masks=b"", when="") for s in space.sentences],
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", "\t").encode(),
        CLEAN.replace(",", ";").replace("1.5", "1,5").encode(),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        ("My table, version 2\n\n" + CLEAN.replace("\nX", "\n,,,\n# a remark, or two, a, b, c\nX")).encode(),
        CLEAN.replace("sentence,masks", " Sentence , MASKS").encode(),
        CLEAN.replace("01 or 1*", "[01] OR [1*]").encode(),
        CLEAN.replace("01 or 1*", "1 or 1*").encode(),
        CLEAN.replace("X V S", "X V S\0").encode(),
    ],
)
def test_a_file_as_people_save_it(content, tmp_path):
    space = from_bytes(tmp_path, content).space
    assert languages(space) == {
        "00": set(),
        "01": {"X V s", "X V S"},
        "10": {"X V S"},
        "11": {"X V s", "X V S"},
    }
    assert (space.sentences[0].example, space.sentences[0].weight) == ("où était-il allé déjà", 1.5)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("вчера он пришёл домой", "cp1251"),
        ("à côté, très tôt", "cp1252"),
        ("Jürgen grüßt", "cp1252"),
        ("✓ λx.φ дом", "utf-8"),
        ("肝草埠触肝草埠触 ʃəˈðɛ̃ʁ", "utf-8"),
        ("ðæt wæs gód", "cp1252"),
    ],
)
def test_windows_code_pages(text, encoding, tmp_path):
    assert from_bytes(tmp_path, f"sentence;masks\n{text};1*\n".encode(encoding)).space.texts == (text,)


@pytest.mark.parametrize(("text", "encoding"), [("S V à O “é” – œ", "cp1252"), ("彼が来た", "shift_jis")])
def test_any_encoding_can_be_chosen(text, encoding, tmp_path):
    content = f"sentence;masks\n{text};1*\n".encode(encoding)
    assert from_bytes(tmp_path, content, encoding=encoding).space.texts == (text,)


def test_a_workbook_with_eaten_zeros(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Title"],
        [],
        ["Sentence", 0, 1, 10, 11],
        ["S V", True, False, None, "x"],
        ["V S", 0, 1, 1, None],
    ):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    found = imported(tmp_path / "t.xlsx")
    assert languages(found.space) == {"00": {"S V"}, "01": {"V S"}, "10": {"V S"}, "11": {"S V"}}
    assert "Leading zeros" in found.notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "{id}\t{force}\t{pattern}  ",
        "{bits}\t{force}\t{pattern}",
        '"{bits}"\t"{force}"\t"{pattern}"\t{id}\t{number}\t7\r',
        "{bits}\t{force}\t{pattern}\t(CP (IP))\t{id}\t{number}\t7",
        "{id}\t{number}\t7",
    ],
)
def test_colag_layouts(line):
    rows = [(ENGLISH, "DEC", 1), (ENGLISH, "DEC", 1), (ENGLISH, "Q", 2), (FRENCH, "DEC", 1)]
    text = "".join(
        line.format(bits=b, id=int(b, 2), force=f, pattern="S Verb", number=n) + "\n" for b, f, n in rows
    )
    found = imported(text)
    assert (found.space.labels, found.space.languages.sizes.tolist()) == (("French", "English"), [1, 2])
    assert (found.space.parameter_names[-1], found.space.grammar("611")) == ("QInv", 1)
    assert "not the whole" in found.notes[0]
    assert not edits.from_table(found, None).learner.single_value


def test_pairs_have_weights_and_silent_grammars(tmp_path):
    (tmp_path / "t.csv").write_text("grammar,sentence,weight\n10,a,3\n10,b,\n10,b,1\n01,a,2\n11,,\n")
    (tmp_path / "s.toml").write_text(
        'format = 1\n[space]\nfile = "t.csv"\nnames = {01 = "B"}\n[input.weights]\nB = {a = 5}'
    )
    study = model.load(tmp_path / "s.toml")
    assert study.space.labels == ("B", "[10]", "[11]")
    assert study.input.weights == {"10": {"a": 3}, "01": {"a": 5}}


def test_grammars_known_only_by_name():
    space = imported("\tEnglish\tGerman\tIrish\nS V\tx\tx\t\nV S\t\tx\tx\n").space
    assert (space.labels, space.languages.sizes.tolist()) == (("English", "German", "Irish"), [1, 2, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a,b\nc,d\n", "no header row"),
        ("sentence,masks\n\na,1*\nb,2*\n", r'row 4, column 2 \(masks\): .*"2"'),
        ("sentence,masks\na,1*\nb,1*\nc,1**\n", r"row 4, column 2 .*2, not 3"),
        ("sentence,masks\na,1*\na,0*\n", "row 3, column 1 .*also in row 2"),
        ("sentence,masks\n,1*\n", "row 2, column 1 .*blank"),
        ("sentence,masks\na,1*,0*\nb,1*\nc,1*\n", "row 2, column 3: .*beyond the last column"),
        ('sentence,masks\n"a,1*\nb,0*\n', "row 2: a quotation mark"),
        ("sentence,masks\n#a,1*\n", "row 2, column 1 .*begins with #"),
        ("sentence,masks,weight\na,1*,-1\n", r"row 2, column 3 \(weight\): must be a number"),
        ("sentence;masks;weight\na;1*;1,250\n", "row 2, column 3 .*could be 1.250 or 1250"),
        ("grammar,sentence\n110,a\n1,b\n", "row 3, column 1 .*leading zeros"),
        ("grammar,sentence\n1.01E+12,a\n", "row 2, column 1 .*rounded"),
        ("grammar,sentence\n10,a\n,b\n", "row 3, column 1 .*blank"),
        ("grammar,sentence\n10,a\n12,b\n", 'row 3, column 1 .*"12"'),
        ("grammar,sentence,weight\n10,a,1\n10,a,2\n", "row 3, column 3 .*another weight in row 2"),
        ("sentence,00,01\na,x,maybe\n", r'row 2, column 3 \(01\): "maybe" is not a tick'),
        ("sentence,Latin,Norse\na,x,?\n", r"row 2, column 3 \(Norse\): .*not a tick"),
        ("sentence,masks,weigth\na,1*,2\n", "row 1, column 3 .*is this the weight"),
        ("sentence,masks\n#N/A,1*\n", r"row 2, column 1 \(sentence\): #N/A is a spreadsheet's error"),
        ("grammar,sentence\n10,a\n#REF!,b\n", "row 3, column 1 .*spreadsheet's error"),
        ("n/a\tDEC\tS V\n611\tDEC\tV S\n", "row 1: this is neither a header nor a row"),
        ("\tDEC\tS V\n611\tDEC\tV S\n", "row 1: this is neither a header nor a row"),
        ("sentence,00,01\n", "has no sentences"),
        ("sentence,00,[00]\na,x,x\n", "row 1, column 3 .*same grammar"),
    ],
)
def test_refusals_name_row_column_and_cause(text, message):
    with pytest.raises(model.StudyError, match=message):
        imported(text)


def test_other_columns():
    assert imported("id,sentence,Latin,Norse,notes,Total\n1,a,x,×,,2\n").space.labels == ("Latin", "Norse")
    assert imported("grammar,type,pattern\n611,DEC,S V\n611,Q,S V\n").space.texts == ("DEC S V", "Q S V")
    assert imported("sentence,masks,century\na,1*,12\n").notes == ["These columns are not used: century."]


def test_decimal_commas_in_a_file_with_commas_between():
    assert [
        s.weight for s in imported('sentence,masks,weight\na,1,"0,250"\nb,0,"1,250"\n').space.sentences
    ] == [0.25, 1.25]


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nsentence,masks\na,[1*]\nb,[*1]\n```\n",
        "```\ngrammar,sentence\n[10],a\n[01],b\n```",
        "```\n| sentence | masks |\n| --- | :--- |\n| a | [1*] |\n| b | [*1] |\n```\n",
    ],
)
def test_markdown_around_a_table_is_no_sentence(text):
    assert imported(text).space.texts == ("a", "b")


@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        ('"come here\t1\nS V\t0\nhome"\t1\n', ('"come here', "S V", 'home"')),
        ('"Go" he said\t1\nS V\t0\n', ('"Go" he said', "S V")),
        ('S V\t0\n"open\t1', ("S V", '"open')),
        ('"two\nlines"\t1\n"a ""b"""\t0\n', ("two\nlines", 'a "b"')),
    ],
)
def test_quotation_marks_between_tabs(rows, texts):
    assert imported("sentence\tmasks\n" + rows).space.texts == texts


def test_a_cell_of_several_lines_may_cross_the_end_of_a_chunk():
    rows = "".join(f's{k}\t1\t"one\ntwo\nthree"\n' for k in range(5000))
    sentences = imported("sentence\tmasks\texample\n" + rows).space.sentences
    assert [sentence.example for sentence in sentences] == ["one\ntwo\nthree"] * 5000


def test_quotation_marks_that_enclose_whole_rows_of_csv_ask():
    text = 'sentence,masks\n"come here,1\nS V,0\nhome",1\n'
    with pytest.raises(Question, match=r"(?s)row 2: .*--set space\.quotes=false"):
        imported(text)
    assert len(imported(text, quotes=False).space.texts) == 3
    assert len(imported(text, quotes=True).space.texts) == 1


def test_a_linked_grid_of_plus_and_minus_reopens_without_asking():
    saved = {"parameters": ["is Norse"], "names": {"0": "Latin", "1": "Norse"}}
    space = imported("sentence,Latin,Norse\na,+,-\nb,+,+\n", **saved).space
    assert languages(space) == {"0": {"a", "b"}, "1": {"b"}}


def test_an_accent_is_the_same_however_it_is_composed():
    one, two = "invers\u00e9", "inverse\u0301"
    space = imported(f"grammar,sentence,tags\n{one},{one},{one}\nB,{two},\n{two},b,{two}\n").space
    assert (space.labels, space.texts, space.tags) == ((one, "B"), (one, "b"), (one,))
    with pytest.raises(model.StudyError, match="also in row 2"):
        imported(f"sentence,masks\n{one},1\n{two},0\n")


def test_a_saved_study_still_finds_its_decomposed_sentences(tmp_path):
    one, two = "\u00e9", "e\u0301"
    (tmp_path / "t.csv").write_text(f"sentence,masks\n{two},1\n{one},*\n", "utf-8")
    document = {
        "space": {"file": str(tmp_path / "t.csv"), "parameters": ["p"]},
        "input": {"weights": {"1": {two: 3}}},
    }
    study = study_of(document)
    assert (study.space.texts, study.input.weights) == ((two, one), {"1": {two: 3}})


def test_the_limit_on_pairs_counts_rows_of_data(monkeypatch):
    monkeypatch.setattr("model.limits.PAIRS", 700)
    text = "Title\ngrammar,sentence\n" + "[1],a\n" * 700
    assert imported(text + "\n# the end\n").space.size == 1
    with pytest.raises(model.StudyError, match="701 rows are past the limit of 700"):
        imported(text + "[1],a\n")


def test_choices_correct_the_reading():
    text = "Satz,Wert\n#a,1\n"
    space = imported(
        text, columns={"sentence": "satz", "masks": 2}, parameters=["p", "q"], hash_rows="sentences"
    ).space
    assert languages(space) == {"00": set(), "01": {"#a"}, "10": set(), "11": set()}


@given(
    documents(),
    st.sampled_from(["masks", "parameters", "pairs", "grid"]),
    st.permutations(["=A1", "+V2", "#ʃ", "'=x", '<"a", b>', "$x$"]),
)
def test_export_then_import_gives_the_same_space(document, shape, texts):
    study = study_of(document)
    changed = {
        s: old._replace(text=texts[s], example=texts[-s]) for s, old in enumerate(study.space.sentences)
    }
    study = edits.rename_parameters(
        edits.name_grammars(edits.change_sentences(study, changed), {0: texts[0]}), {0: texts[1]}
    )
    found = imported("".join(finish(table_text(study.space, shape, study.input.weights))))
    assert meaning(found.space) == meaning(study.space)
    if shape == "pairs":
        back = model.with_setting(study, "input.weights", found.weights)
        assert model.run(back).shares == pytest.approx(model.run(study).shares)


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 10)
    model.export_space(study_of(random_document(4, 20, seed=1)), tmp_path / "t.csv", "pairs")
    (tmp_path / "s.toml").write_text('format = 1\n[space]\nfile = "t.csv"')
    return model.load(tmp_path / "s.toml")


def test_a_small_table_is_embedded(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN, "utf-8")
    study = model.with_setting(edits.blank(), "space.file", str(tmp_path / "t.csv"))
    model.save(study, tmp_path / "s.toml")
    (tmp_path / "t.csv").unlink()
    assert model.load(tmp_path / "s.toml").space == study.space


def test_a_link_survives_saving_elsewhere_and_a_move_or_change_is_noticed(large, tmp_path):
    (tmp_path / "sub").mkdir()
    saved, named = tmp_path / "sub" / "copy.toml", edits.name_grammars(large, {0: "Latin"})
    model.save(named, saved)
    assert 'file = "../t.csv"' in saved.read_text()
    assert (model.load(saved).space, model.load(saved).cautions()) == (named.space, [])
    moved = (tmp_path / "t.csv").rename(tmp_path / "u.csv")
    with pytest.raises(links.MissingTable):
        model.load(saved)
    moved.write_text(moved.read_text() + "[0000],new\n")
    assert "has changed" in finish(reading(saved, {("space", "file"): str(moved)})).cautions()[0].message


def test_edits_go_beside_the_study_and_never_over_the_import(large, tmp_path):
    original = (tmp_path / "t.csv").read_bytes()
    for kept in (15, 14):
        edited = edits.keep_sentences(large, range(kept))
        model.save(edited, tmp_path / "s.toml")
        assert model.load(tmp_path / "s.toml").space == edited.space
    assert (tmp_path / "t.csv").read_bytes() == original
    assert len(list(tmp_path.glob("s.table-*.csv"))) == 2


def test_a_table_that_changed_while_open_is_not_what_gets_saved(large, tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN, "utf-8")
    model.save(large, tmp_path / "s.toml")
    assert model.load(tmp_path / "s.toml").space == large.space


@given(documents())
def test_triggers_are_those_of_sets(document):
    own, space = oracle.languages_of(document), study_of(document).space
    for (p, value), found in triggers(space).items():
        having = set().union(*(language for bits, language in own.items() if bits[p] == str(value)))
        others = [language for bits, language in own.items() if bits[p] != str(value)]
        assert {space.texts[s] for s in found} == (having.difference(*others) if others else set())


def test_contrast():
    found = contrast(gibson_wexler(), 0, 1)
    assert (len(found.shared), *found.advantages) == pytest.approx((6, 6 / 12, 12 / 18))
    assert np.array(contrast(french(), 0b11011, 0b11111).advantages) == pytest.approx([0, 2 / 7])
