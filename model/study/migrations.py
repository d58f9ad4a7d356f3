"""What a study saved by an earlier release needs in order to keep its numbers."""

from collections.abc import Mapping
from typing import Any

from model.learners import KINDS
from model.study.kinds import varies_kind, with_maturity_by_default
from model.study.paths import find
from model.study.schema import Study

_EXAMPLES = 128  # in 0.1.0, every learner's default


def is_from_first_release(document: Mapping[str, Any]) -> bool:
    """Version 0.1.0 did not sign its files, but wrote out every view's options, as nobody would type them."""
    view = document.get("view")
    views = {"learner", "basins", "compare", "trajectory", "portrait"}
    return "saved_by" not in document and isinstance(view, dict) and views <= set(view)


def from_first_release(study: Study) -> Study:
    """Write out the maturity that each learner in an event or a sweep had in 0.1.0."""

    def with_maturity(path: str, value: Any) -> Any:
        setting = find(study, path)
        is_learner = setting and setting.declaration.classes is KINDS and isinstance(value, dict)
        return {**value, "examples": value.get("examples", _EXAMPLES)} if is_learner else value

    events = {
        name: event.model_copy(update={"value": with_maturity(event.path, event.value)})
        for name, event in study.events.items()
    }
    sweeps = {}
    for name, sweep in study.sweeps.items():
        vary = [
            each.model_copy(
                update={"values": each.values and [with_maturity(each.path, v) for v in each.values]}
            )
            for each in sweep.vary
        ]
        sweeps[name] = sweep.model_copy(update={"vary": vary})
    study = study.model_copy(update={"events": events, "sweeps": sweeps})
    return with_maturity_by_default(study, _EXAMPLES) if varies_kind(study) else study
