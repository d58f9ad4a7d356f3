"""Edits that only rename or reorder are made to a study's scenarios too, which stay comparable with it.

No other edit touches a scenario: it keeps whatever the study loses, and lacks whatever the study gains.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from model.errors import StudyError
from model.study.renaming import recording_drops
from model.study.schema import Study

P = ParamSpec("P")


def carried(
    follow: Callable[..., Study],
) -> Callable[[Callable[Concatenate[Study, P], Study]], Callable[Concatenate[Study, P], Study]]:
    """For an edit. `follow(scenario, study, *arguments)` makes its renaming or reordering in a scenario."""

    def decorate(edit: Callable[Concatenate[Study, P], Study]) -> Callable[Concatenate[Study, P], Study]:
        @wraps(edit)
        def everywhere(study: Study, /, *arguments: P.args, **named: P.kwargs) -> Study:
            if not study.scenarios:
                return edit(study, *arguments, **named)
            edited = edit(study.model_copy(update={"scenarios": {}}), *arguments, **named)
            edited = edited.model_copy(update={"scenarios": study.scenarios})
            return with_followed(edited, lambda own: follow(own, study, *arguments, **named))

        return everywhere

    return decorate


def with_followed(edited: Study, follow: Callable[[Study], Study]) -> Study:
    """The edited study, once each of its scenarios has followed the edit."""
    scenarios = {name: _followed(own, follow, edited) for name, own in edited.scenarios.items()}
    return edited.model_copy(update={"scenarios": scenarios})


def _followed(scenario: Study, follow: Callable[[Study], Study], edited: Study) -> Study:
    """It stays as it is if it has another use for a new name, or would lose anything."""
    try:
        with recording_drops() as dropped:
            followed = follow(scenario)
    except StudyError:
        return scenario
    if followed is scenario or dropped or followed.space.size != scenario.space.size:
        return scenario
    space = edited.space if followed.space == edited.space else followed.space  # one copy serves both
    return followed.model_copy(update={"space": space}).part()
