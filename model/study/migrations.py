"""What a study saved by an earlier release needs in order to keep its numbers."""

from collections.abc import Mapping
from typing import Any

from model.study.changes import changed
from model.study.kinds import with_kinds_spelled_out
from model.study.paths import keys_of
from model.study.schema import Study

_EXAMPLES = 128  # in 0.1.0, every learner's default
_WITH_A_LIMIT = ("triggering", "reward-penalty")


def is_from_first_release(document: Mapping[str, Any]) -> bool:
    """Version 0.1.0 did not sign its files, but wrote out every view's options, as nobody would type them."""
    view = document.get("view")
    views = {"learner", "basins", "compare", "trajectory", "portrait"}
    return "saved_by" not in document and isinstance(view, dict) and views <= set(view)


def from_first_release(study: Study) -> Study:
    """Write out the maturity that each learner in an event or a sweep had in 0.1.0."""

    def with_maturity(path: str, value: Any) -> Any:
        is_learner = keys_of(path) == ("learner",) and isinstance(value, dict)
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
    return with_kinds_spelled_out(study.model_copy(update={"events": events, "sweeps": sweeps}), _as_it_was)


def _as_it_was(study: Study, kind: str) -> dict[str, Any] | None:
    """Maturity used to outlast a change of kind."""
    examples = study.learner.examples
    if examples == "limit" and kind not in _WITH_A_LIMIT:
        examples = _EXAMPLES
    now = changed(study, [("learner.kind", kind)]).learner
    return None if now.examples == examples else now.model_dump(exclude_none=True) | {"examples": examples}
