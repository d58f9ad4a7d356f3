"""A Python script that repeats a view."""

from pathlib import Path
from pprint import pformat

from langchange_gui.export.style import FigureStyle
from model import Study, StudyError
from model.study import links
from model.study.saving import dumps
from model.study.scenarios.writing import has_large_table

_SCRIPT = """import model
from langchange_gui.scripting import FigureStyle, report, save

study = {study}

result = report(study, {view!r})
print(result.summary)
save(result, "{view}.csv")
if result.chart:
    save(result, "{view}.pdf", FigureStyle({style}))
"""


def script(study: Study, view: str, style: FigureStyle, saved: Path | None = None) -> str:
    """A small study is written into the script. One with a large table is loaded from where it is `saved`.

    That file may be behind in the views' options and the sweep on offer, so those are always written.
    """
    if has_large_table(study) or len(study.history.rows or ()) > links.EMBEDDED_ROWS:
        if saved is None:
            raise StudyError("this study's table is too large to write into a script; save the study first")
        settings = study.settings()
        shown = pformat([(key, settings[key]) for key in ("sweeps", "view")], width=100, sort_dicts=False)
        source = f"model.load({str(saved)!r})\nstudy = model.with_settings(study, {shown})"
    else:
        # Each line is a literal of its own, so that no text of the user's can become code.
        source = (
            "model.loads(\n"
            + "".join(f"    {line!r}\n" for line in dumps(study).splitlines(keepends=True))
            + ")"
        )
    options = ", ".join(f"{key}={value!r}" for key, value in style.model_dump(exclude_none=True).items())
    return _SCRIPT.format(study=source, view=view, style=options)
