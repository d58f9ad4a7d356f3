"""An error, in the window's terms."""

from langchange_gui.reports.words import quoted_title
from langchange_gui.widgets.basics import sentence
from model import Study, StudyError
from model.study.paths import find
from model.tables.questions import Question


def error_in_words(study: Study, error: Exception) -> str:
    """A sentence, which names any setting at fault by its title and not by its path."""
    if not isinstance(error, StudyError):
        return "This could not be computed, because of a fault in Langchange."
    if isinstance(error, Question):  # whose message ends in options for a command
        return sentence(error.cause)
    setting = find(study, error.place) if error.place and not error.file else None
    if setting is None:
        return sentence(str(error))
    if setting.title != setting.path:
        return f"{quoted_title(setting.title)}: {error.cause}."
    is_plain = setting.keys[0] == "view" or setting.keys[-1] == "kind" or len(setting.keys) == 1
    return sentence(error.cause) if is_plain else f"“{setting.path}”: {error.cause}."
