"""Tables in a linguist's terms: columns of parameters, counts, names and conditions."""

import openpyxl
import pytest

import model
from model.space import Parameter
from model.study import edits
from model.tables.questions import Question
from tests.model.test_tables import imported

SIGNS = "sentence,OV,V2\nS V O,-,\nS O V,+,-\nO V S,,+\nX S V O,-,-\n"
COUNTS = [
    ["sentence", "Icelandic", "Swedish"],
    ["S V O", "5120", "4870"],
    ["V neg", "104", "0"],
    ["neg V", "1", "212"],
]
WEIGHTS = {"Icelandic": {"S V O": 5120, "V neg": 104, "neg V": 1}, "Swedish": {"S V O": 4870, "neg V": 212}}


def languages(space):
    return {space.label(g): {space.texts[s] for s in space.languages.of(g)} for g in range(space.size)}


def weights(found):
    space = found.space
    return {
        label: {text: found.weights.get(key, {}).get(text, 1) for text in languages(space)[label]}
        for key, label in zip(space.keys, space.labels, strict=True)
    }


def answered(text, label):
    with pytest.raises(Question) as asked:
        imported(text)
    return imported(text, **next(each.settings for each in asked.value.answers if label in each.label))


def linked(folder, table, rest=""):
    (folder / "t.csv").write_text(table, "utf-8")
    (folder / "s.toml").write_text(f'format = 1\n[space]\nfile = "t.csv"\n{rest}', "utf-8")
    return model.load(folder / "s.toml")


# A column for each parameter


def test_signs_that_make_no_sense_as_ticks_are_parameters(tmp_path):
    study = linked(tmp_path, SIGNS)
    assert languages(study.space) == {
        "−OV −V2": {"S V O", "X S V O"},
        "−OV +V2": {"S V O", "O V S"},
        "+OV −V2": {"S O V"},
        "+OV +V2": {"O V S"},
    }
    assert "were read as parameters" in study.cautions()[0].message
    assert not linked(tmp_path, SIGNS, 'shape = "parameters"').cautions()
    assert linked(tmp_path, SIGNS, 'shape = "grid"').space.labels == ("OV", "V2")


@pytest.mark.parametrize("rows", ["a,+,-\nb,-,+\n", "a,+,\nb,-,+\n", "a,+,\nb,,+\n", "a,+,+\nb,-,-\n"])
def test_signs_that_could_be_ticks_ask(rows):
    text = "sentence,Latin,Norse\n" + rows
    assert answered(text, "grammars").space.labels == ("Latin", "Norse")
    assert answered(text, "parameters").space.parameter_names == ("Latin", "Norse")


@pytest.mark.parametrize("table", [SIGNS, "sentence,OV,V2\na,+,-\nb,-,+\n"])
def test_a_study_that_has_speakers_of_a_column_makes_it_a_grammar(table, tmp_path):
    assert linked(tmp_path, table, "[population]\nstart = {OV = 1}").space.labels == ("OV", "V2")


def test_named_values_negations_and_alternatives():
    found = imported(
        "sentence,order,±V2,weight,example\n"
        "S O V,SOV,−,,\nS V O,SVO,,2,one\nX V S,,+,,\nS V O,not SVO,+,,two\nX V S,vso,,,\nX S,SOV/SVO,-,,\n"
    )
    space = found.space
    assert space.parameters == (Parameter("order", ("SOV", "SVO", "vso")), Parameter("V2"))
    assert languages(space) == {
        "SOV −V2": {"S O V", "X S"},
        "SOV +V2": {"S V O", "X V S"},
        "SVO −V2": {"S V O", "X S"},
        "SVO +V2": {"S V O", "X V S"},
        "vso −V2": {"X V S"},
        "vso +V2": {"S V O", "X V S"},
    }
    assert space.sentences[1][2:] == ("one; two", (), 2, (), "order=SVO or order!=SVO and +V2")


def test_a_long_table_of_values_means_what_a_short_one_does(monkeypatch):
    text = "sentence,order,V2,cost\na,not SOV,+,2\na,SOV,,1\nb,VSO/SVO,,\nc,OVS,-,\n"
    worded = imported(text).space
    monkeypatch.setattr("model.tables.across._IN_WORDS", 0)
    masked = imported(text).space
    assert languages(masked) == languages(worded)
    assert (worded.sentences[0].costs, masked.sentences[0].costs) == ((2, 1), (2, 2, 2, 1))


def test_declared_values_keep_their_order_and_may_be_excluded(tmp_path):
    beside = """exclude = "VSO and +V2"
    parameters = [{name = "order", values = ["VSO", "SVO", "SOV"], gloss = "basic"}]"""
    space = linked(tmp_path, "sentence,V2,order\na,+,SOV\nb,,not SOV\n", beside).space
    assert space.labels == ("VSO −V2", "SVO −V2", "SVO +V2", "SOV −V2", "SOV +V2")
    assert (space.languages.sizes.tolist(), space.parameters[0].gloss) == ([1, 1, 1, 0, 1], "basic")


def test_a_column_of_remarks_does_not_become_a_parameter():
    prose = "sentence,OV,V2,why\na,+,,the verb comes last here\nb,-,,verb first\n"
    assert answered(prose, "Leave").space.parameter_names == ("OV", "V2")
    assert answered("sentence,Latin,Norse,type\na,x,,main\nb,x,x,sub\n", "Leave").space.size == 2


def test_pairs_whose_grammar_has_a_column_for_each_parameter():
    text = "order,V2,sentence\nSOV,-,a\nSOV,+,a\nSOV,+,b\nSVO,+,b\n"
    assert languages(answered(text, "Only").space) == {
        "SOV −V2": {"a"},
        "SOV +V2": {"a", "b"},
        "SVO +V2": {"b"},
    }
    assert answered(text, "Every").space.size == 4
    counted = imported("order,V2,sentence,count\nSOV,-,a,3\nSOV,+,a,4\nSOV,+,b,5\nSVO,+,b,6\n")
    assert weights(counted) == {"SOV −V2": {"a": 3}, "SOV +V2": {"a": 4, "b": 5}, "SVO +V2": {"b": 6}}


def test_columns_beside_a_name_are_parameters_only_when_declared():
    text = "language,order,V2,sentence\nGerman,SOV,+,a\nEnglish,SVO,-,b\nGerman,SOV,+,b\n"
    assert imported(text).space.parameters == (Parameter("language", ("German", "English")),)
    space = imported(text, parameters=["order", "V2"]).space
    assert [space.title(g) for g in range(space.size)] == ["German · SOV +V2", "English · SVO −V2"]


# Counts


def grid(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        grid(COUNTS),
        grid(COUNTS).replace("sentence", "Construction"),
        grid(COUNTS).replace("sentence", "").replace(",0", ",–"),
        grid(COUNTS).replace("5120", '"5,120"').replace("4870", '"4,870"'),
        grid(COUNTS, ";").replace("5120", "5.120").replace("4870", "4.870"),
        grid(COUNTS, "\t").replace("5120", "5,120").replace("4870", "4,870"),
        grid(COUNTS, ";").replace("5120", "5\u202f120").replace("4870", "4'870"),
        grid(COUNTS).replace("5120", "5120 (98.0%)").replace(",0", ",0 (0%)"),
        *(grid([*COUNTS, [label, "5225", "5082"]]) for label in ("TOTAL", "Total clauses", "Sum", "N", "")),
        *(
            grid([*row, last] for row, last in zip(COUNTS, [heading, "9990", "104", "213"], strict=True))
            for heading in ("Total", "Row total", "All", "count", "Swedish %", "%")
        ),
    ],
)
def test_counts_are_each_grammars_weights(text):
    found = imported(text)
    assert weights(found) == WEIGHTS
    assert {sentence.weight for sentence in found.space.sentences} == {1}


def test_counts_set_what_is_heard(tmp_path):
    rest = "[learner]\nexamples = 1\n[population]\nstart = {Icelandic = 1}"
    shares = model.run(linked(tmp_path, grid(COUNTS), rest)).shares
    # Half of the children begin with Swedish, and leave it if their one sentence is V neg.
    assert shares[1, 1] == pytest.approx(0.5 - 0.5 * 104 / 5225)


def test_counts_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ([None, "A", "B", "Sum"], ["a", 1.125, "5,120", 5121.125], ["b", 0, 2, 2], ["Σ", 1.125, 5122]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert weights(imported(tmp_path / "t.xlsx")) == {"A": {"a": 1.125}, "B": {"a": 5120, "b": 2}}


def test_percentages():
    found = imported("sentence;A;B\na;62,5 %;100%\nb;37,5 %;0\nTotal;100%;100%\n")
    assert weights(found) == {"A": {"a": 62.5, "b": 37.5}, "B": {"a": 100}}
    assert not answered("sentence,A,B\na,60%,40%\nb,10%,90%\n", "ticks").weights


def test_counts_that_have_two_readings_ask():
    text = "sentence;A;B\na;1,125;2\nb;3;4\n"
    assert [weights(answered(text, label))["A"]["a"] for label in ("Thousands", "Decimals")] == [1125, 1.125]
    assert weights(answered("sentence,A,B\na,1.250,2\nb,3,4\n", "Decimals"))["A"]["a"] == 1.25
    text = grid([*COUNTS, ["Yhteensä", "5225", "5082"]])
    assert [len(answered(text, label).space.texts) for label in ("totals", "sentence")] == [3, 4]
    assert answered("sentence,A,B\na,60,45\nb,40,55\nN,812,377\n", "totals").space.texts == ("a", "b")


def test_thousands_in_a_column_of_weights():
    assert weights(imported("grammar\tsentence\tcount\nA\ta\t5,120\nB\ta\t104\n"))["A"] == {"a": 5120}
    text = "order;sentence;count\nSOV;a;3.000\nSVO;a;4\nSVO;b;5\nSOV;b;6\n"
    assert weights(answered(text, "Thousands"))["SOV"] == {"a": 3000, "b": 6}
    saved = imported("sentence;masks;weight\na;1;3.000\nb;0;4\n", parameters=["p"])
    assert saved.space.sentences[0].weight == 3


def test_values_are_the_same_however_they_are_typed():
    space = imported('sentence,order\na,SOV\nb,sov.\nc,"verb\nfirst"\n').space
    assert space.parameters[0].values == ("SOV", "verb\nfirst")


# Names


@pytest.mark.parametrize(
    "names", [["Old"], ["Old", "New"], ["Stage 1", "Old (north)", "a or b", "1400", "x=y"]]
)
def test_names_are_the_values_of_one_parameter(names, tmp_path):
    table = "grammar,sentence\n" + "".join(f"{name},s{k}\n" for k, name in enumerate(names))
    study = linked(tmp_path, table, f'[population]\nstart = {{"{names[-1]}" = 1}}')
    assert (study.space.parameter_names, study.space.labels) == (("grammar",), tuple(names))
    assert model.run(study).shares[0, -1] == 1


def test_as_many_names_as_a_parameter_has_values():
    table = "language,sentence\n" + "".join(f"L{k},s\n" for k in range(4096))
    assert imported(table).space.size == 4096
    with pytest.raises(model.StudyError, match=r"row 4098, .* more than 4,096 grammars"):
        imported(table + "one more,s\n")


def test_a_study_that_was_saved_with_a_switch_for_each_name(tmp_path):
    beside = """parameters = ["is +C", "is -B", "is A"]
    names = { "001" = "A", "010" = "-B", "100" = "+C" }"""
    space = linked(tmp_path, "sentence,A,-B,+C\na,-,,\nb,+,-,+\n# sums,2,2,3\n", beside).space
    assert (space.keys, space.languages.sizes.tolist()) == (("001", "010", "100"), [1, 0, 1])


# Conditions


@pytest.mark.parametrize("heading", ["when", "Condition", "masks"])
def test_a_column_of_conditions_gives_the_parameters(heading):
    found = imported(f"sentence,{heading}\na,order=SOV and -V2\nb,'+v2 or order=SVO\nc,not SVO\nd,\n")
    assert found.space.parameters == (Parameter("order", ("SOV", "SVO")), Parameter("V2"))
    assert found.space.languages.sizes.tolist() == [2, 2, 1, 1]
    assert found.notes == ["The parameters were taken from the conditions: order (SOV, SVO), V2."]


def test_masks_may_stand_among_conditions_on_declared_parameters():
    space = imported("sentence,when\na,V2\nb,[1*]\nc,1\n", parameters=["OV", "V2"]).space
    assert languages(space)["−OV +V2"] == {"a", "c"}


@pytest.mark.parametrize(
    "text",
    [
        'sentence,German [order=SOV +V2],order=SVO and -V2,"[+V2, order=SVO]"\na,x,,x\nb,,x,x\n',
        "grammar,sentence\nGerman [order=SOV +V2],a\nSVO -V2,b\norder=SVO +V2,a\n+V2 and SVO,b\n",
    ],
)
def test_grammars_in_words(text):
    assert languages(imported(text).space) == {"German": {"a"}, "SVO −V2": {"b"}, "SVO +V2": {"a", "b"}}


def test_conditions_that_do_not_tell_grammars_apart_are_names():
    assert imported("sentence,Old [+V2],Middle [+V2],New [-V2]\na,x,x,\n").space.has_only_names
    assert imported("sentence,+V2,-V2 +OV,-V2 -OV\na,x,x,\n").space.labels == ("+V2", "-V2 +OV", "-V2 -OV")


def test_a_column_called_condition_is_a_remark_beside_grammars():
    assert imported("grammar,sentence,condition\n0,a,control\n1,b,test\n").layout.unused == ("condition",)
    assert imported("sentence,0,1,condition\na,x,,control\n").layout.unused == ("condition",)


def test_weights_may_be_formulas():
    found = imported("# rate,drop,0.2\nsentence,when,weight\na,+V2,47 * (1 - drop)\nb,-V2,topic / 2\n")
    assert edits.from_table(found, None).rates == {"drop": 0.2, "topic": 0.5}
    found = imported("grammar,sentence,weight\nOld,a,1 - drop\nNew,a,2\n")
    assert weights(found) == {"Old": {"a": "1 - drop"}, "New": {"a": 2}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sentence,when\na,+V2\nb,+V2 and\n", r"row 3, column 2 \(when\): .*ends too soon"),
        ("sentence,when\na,SOV or SVO\n", "row 2, column 2 .*as in order=SVO"),
        ("sentence,when\na,+V2 and +OV\nb,1*\n", "row 3, column 2 .*stands among conditions"),
        ("sentence,masks\na,1*\nb,1?\n", r'row 3, column 2 .*has "\?"'),
        ("# parameters,V2\nsentence,when\na,+V3\n", 'row 3, column 2 .*no parameter "V3"'),
        ("sentence,order,V2\na,SOV,+\nb,SVO,-\nc,-,\n", r"row 4, column 2 \(order\): .*among named values"),
        ("sentence,order,V2\na,SOV,+\nb,SVO,-\nc,,maybe\n", r"row 4, column 3 \(V2\): .*use \+ or -"),
        ("sentence,order,V2\na,SOV,+\nb,SVO,\n,SVO,-\n", "row 4, column 1 .*blank"),
        ("sentence,order,weight\na,SOV,1\nb,SVO,\na,,2\n", "row 4, column 3 .*another weight in row 2"),
        ("sentence,order,order\na,SOV,SVO\n", "row 1, column 2 .*two columns"),
        ("sentence,A,B\na,12,x\nb,3,4\n", r"row 2, column 3 \(B\): .*among counts"),
        ("sentence,A,B\na,12,#DIV/0!\nb,3,4\n", "row 2, column 3 .*spreadsheet's error"),
        ("sentence,A,B\na,12,-3\nb,3,4\n", "row 2, column 3 .*among counts"),
        ("sentence,A,B\na,12%,5\nb,30,4\n", "row 3, column 2 .*among percentages"),
        *(
            (f"sentence,masks,weight\na,1,{cell}\n", "row 2, column 3 .*not a number")
            for cell in ("n/a", "NaN", "5-3", "3-Jan", "1/2/2020", "2 *")
        ),
    ],
)
def test_refusals_name_the_cell(text, message):
    with pytest.raises(model.StudyError, match=message):
        imported(text)


def test_a_list_of_values_leaves_out_a_later_one_and_a_negation_takes_it_in(tmp_path):
    file = tmp_path / "t.csv"
    file.write_text("sentence,order\nO V,SOV\nV O,SVO/VSO\nV X,not SOV\n")
    for _ in range(2):
        study = model.with_setting(edits.blank(), "space.file", file)
        wider = edits.set_values(study, 0, ["SOV", "SVO", "VSO", "OVS"]).space
        assert [wider.texts[s] for s in wider.languages.of(3)] == ["V X"]
        model.export_space(study, file := file.with_stem(file.stem + "2"), "parameters")
