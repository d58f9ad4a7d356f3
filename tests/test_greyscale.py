import model
from langchange_gui.charts import Band
from langchange_gui.export.style import greyscale
from langchange_gui.reports.equilibria import equilibria
from model.work import finish


def test_neighbouring_bars_differ_clearly_in_grey():
    chart = greyscale(finish(equilibria(model.load("bifurcation"))).chart)
    dark, light = sorted(int(m.colour[1:3], 16) for m in chart.marks if isinstance(m, Band) and m.label)
    assert light - dark > 100
