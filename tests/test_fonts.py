"""Every character of an exported figure is drawn, or else named."""

import copy
import re

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from langchange_gui.charts import Axis, Chart, Line, Text
from langchange_gui.cli import main
from langchange_gui.export.figures import figure_bytes
from langchange_gui.export.style import FigureStyle, MissingGlyphs
from langchange_gui.reports import Report
from langchange_gui.reports.report import Table

RARE = "\U0010fff0"  # for private use, and far from any that a real font takes


def report_of(title="", name="a", label="b", text="c"):
    marks = [Line(np.zeros(2), np.ones(2), label=label), Text(0.5, 0.5, text)]
    return Report(Table([]), Chart(Axis(names=[name]), Axis(), marks, title))


def triangle(pen):
    pen.moveTo((0, 0))
    pen.lineTo((300, 700))
    pen.lineTo((600, 0))
    pen.closePath()
    return pen


@pytest.fixture(params=["TrueType", "PostScript"])
def new_font(request, tmp_path, monkeypatch):
    """A font with RARE in it, installed after matplotlib made its list. Returns its kind of outline."""
    family, glyphs = f"Rare{request.param}", [".notdef", "rare"]
    builder = FontBuilder(1000, isTTF=request.param == "TrueType")
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap({ord(RARE): "rare"})
    if builder.isTTF:
        builder.setupGlyf({name: triangle(TTGlyphPen(None)).glyph() for name in glyphs})
    else:
        outlines = {name: triangle(T2CharStringPen(600, None)).getCharString() for name in glyphs}
        builder.setupCFF(family, {}, outlines, {})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "rare": (600, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "rarities.ttf")
    (tmp_path / "damaged.ttf").write_text("not a font")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(map(str, tmp_path.glob("*.ttf"))))
    monkeypatch.setattr(font_manager.fontManager, "ttflist", copy.copy(font_manager.fontManager.ttflist))
    return request.param


def test_an_svg_ends_its_fonts_with_a_generic_family():
    drawing = figure_bytes(report_of("Title"), "svg", FigureStyle()).decode()
    families = set(re.findall(r'font-family: ([^;"]*)', drawing))
    assert families == {"'DejaVu Sans', 'Verdana', sans-serif"}


@pytest.mark.parametrize("kind", ["png", "pdf"])
@pytest.mark.parametrize("place", ["title", "name", "label", "text"])
def test_a_character_that_no_font_has_is_named(place, kind):
    with pytest.raises(MissingGlyphs, match=r"has . \(U\+10FFF0\); install"):
        figure_bytes(report_of(**{place: f"þæt {RARE}"}), kind, FigureStyle())


@pytest.mark.filterwarnings("error")
def test_an_svg_keeps_a_character_that_no_font_has():
    assert RARE in figure_bytes(report_of(RARE), "svg", FigureStyle()).decode()


def test_a_newly_installed_font_is_embedded(new_font):
    drawing = figure_bytes(report_of(name=RARE), "pdf", FigureStyle())
    assert f"Rare{new_font}".encode() in drawing
    assert (b"/CIDFontType2" in drawing) == (new_font == "TrueType")  # that type holds no other outlines
    assert b"LastResort" not in drawing


def test_spaces_and_joiners_need_no_font():
    drawing = figure_bytes(report_of(text="a\u3000b\u2066c\nd"), "pdf", FigureStyle())
    assert b"LastResort" not in drawing


def test_the_command_names_the_character_and_writes_nothing(tmp_path, capsys):
    study, output = tmp_path / "s.toml", tmp_path / "s.png"
    space = f'parameters = ["p"]\nnames = {{ "0" = "{RARE}" }}\nsentences = [{{ text = "a", masks = ["*"] }}]'
    study.write_text(f"format = 1\n[space]\n{space}\n", "utf-8")
    assert main(["run", str(study), "--output", str(output)]) == 2
    assert "U+10FFF0" in capsys.readouterr().err
    assert not output.exists()
