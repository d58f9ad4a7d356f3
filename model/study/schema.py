"""The study and its sections. Inside a study, every grammar is referred to by its key."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, InstanceOf, SerializeAsAny, StrictStr

from model import limits
from model.errors import StudyError, at
from model.input import Input, Sources, sources
from model.learners import DEFAULT_KIND, KINDS, Learner, learner_class
from model.settings import Caution, Range, Section
from model.settings.declarations import fields_of
from model.settings.traits import (
    CHANGEABLE,
    Bounded,
    CommunityName,
    Entries,
    EventName,
    Flag,
    Overridden,
    RateName,
    Role,
    ScenarioName,
    Sections,
    SweepName,
)
from model.space import Space
from model.study.history import History
from model.study.keys import reduced
from model.study.links import Link
from model.study.paths import Setting, keys_of, levels_of
from model.study.rates import RATE, check_rates, range_of, unused
from model.study.renaming import Gone, Renaming, recording_drops, renamed, resolving
from model.study.society import MOST_COMMUNITIES, Community, Event, Population, without_chance
from model.study.space_parts import SpaceParts
from model.study.sweeps import Sweep
from model.study.view import View
from model.tables.spaces import Weights


def _learner(given: Any) -> Any:
    if isinstance(given, dict):
        return learner_class(given.get("kind", DEFAULT_KIND)).checked(given)
    return given


def _one_of_each_kind(learners: tuple[Learner, ...]) -> tuple[Learner, ...]:
    if len({learner.kind for learner in learners}) < len(learners):
        raise StudyError("can give each kind of learner only once")
    return learners


def _all_studies(scenarios: Mapping[str, Any]) -> Mapping[str, Any]:
    if not all(isinstance(each, Study) for each in scenarios.values()):
        raise StudyError("must each be a study")
    return scenarios


if TYPE_CHECKING:
    _Scenario: TypeAlias = "Study"
else:  # a whole, which paths and renamings do not enter
    _Scenario = Any

_AnyLearner = Annotated[SerializeAsAny[Learner], BeforeValidator(_learner), Sections(KINDS)]


class Study(Section):
    title: Annotated[StrictStr, Role.ASIDE] = ""
    notes: Annotated[StrictStr, Role.ASIDE] = ""
    seed: Annotated[
        int,
        Range(0, 2**32 - 1, whole=True, usual=(0, 100)),
        Role.FRAME,
        Flag.SAMPLING,
        Overridden(without_chance, hidden=True),
    ] = Field(0, title="Random seed", description="The same seed gives the same random numbers.")
    space: Annotated[InstanceOf[Space], Role.FRAME, Sections({"": SpaceParts})]
    # Where the space was read from. It is not a key of the file.
    link: Annotated[InstanceOf[Link] | None, Role.FRAME] = None
    learner: _AnyLearner = Field(KINDS[DEFAULT_KIND].checked({}), title="Learner")
    # What a change of kind brings, in place of that kind's usual defaults.
    learner_defaults: Annotated[tuple[_AnyLearner, ...], AfterValidator(_one_of_each_kind), Role.FRAME] = (
        Field((), title="The defaults of other learners")
    )
    rates: Annotated[
        Mapping[RateName, Annotated[float, RATE]],
        Role.INPUT,
        Entries("The rate {0}"),
        Overridden(unused),
        Bounded(range_of),
    ] = Field(default_factory=dict, title="Rates")
    input: Annotated[Input, Role.INPUT] = Input()
    population: Population = Population()
    communities: Annotated[Mapping[CommunityName, Community], Role.FRAME, Entries("The community {0}")] = (
        Field(default_factory=dict, title="Communities")
    )
    events: Annotated[Mapping[EventName, Event], Role.FRAME, Entries("The event “{0}”")] = Field(
        default_factory=dict, title="Events"
    )
    history: Annotated[History, Role.ASIDE] = History()
    sweeps: Annotated[Mapping[SweepName, Sweep], Role.ASIDE, Entries("The sweep “{0}”")] = Field(
        default_factory=dict
    )
    # Other runs, each the `part()` of a study.
    scenarios: Annotated[
        Mapping[ScenarioName, _Scenario],
        AfterValidator(_all_studies),
        Role.ASIDE,
        Entries("The scenario “{0}”"),
    ] = Field(default_factory=dict)
    view: Annotated[View, Role.ASIDE] = View()

    def __eq__(self, other: object) -> bool:
        """Tables are equal in any order, but that of events and communities bears on a run."""
        return isinstance(other, Study) and self._is_ordered_like(other) and super().__eq__(other)

    def _is_ordered_like(self, other: "Study") -> bool:
        return list(self.events) == list(other.events) and list(self.communities) == list(other.communities)

    @classmethod
    def of(cls, space: Space, settings: Mapping[str, Any], link: Link | None = None) -> "Study":
        """A study from a space and the other sections of a study file."""
        study = cls.checked({"link": link, **settings, "space": space})
        return study._resolved(None)

    def replaced(self, sections: Mapping[str, Any]) -> "Study":
        """With some sections given anew, and only those checked. None is a section's default."""
        if not sections:
            return self
        present = {key: value for key, value in sections.items() if value is not None}
        given = Study.checked(present | {"space": self.space})
        study = self.model_copy(update={key: getattr(given, key) for key in sections})
        is_reframed = "communities" in sections or study.rates.keys() != self.rates.keys()
        return study._resolved(None if is_reframed else sections)

    def _resolved(self, sections: Collection[str] | None) -> "Study":
        with at("communities"):
            limits.require(len(self.communities), MOST_COMMUNITIES, "communities")
        if sections is None or "rates" in sections:
            check_rates(self)
        for name, event in self.events.items() if sections is None or "events" in sections else ():
            with at("events", name, "path"):
                if not self.may_change(event.path):
                    raise StudyError(
                        "an event can change the learner, the input, a rate, a sentence's weight, "
                        "who hears whom, and the population but for its start and its length"
                    )
        return renamed(self, resolving(self), sections)

    def sources(self) -> Sources:
        """All that its children can hear, before any event."""
        return sources(self.space, self.input, self.rates)

    @property
    def community_count(self) -> int:
        """A study that names no communities is one."""
        return max(len(self.communities), 1)

    @property
    def sweep_name(self) -> str | None:
        """That of the sweep on show: the view's, or else the first."""
        return self.view.sweep if self.view.sweep in self.sweeps else next(iter(self.sweeps), None)

    @property
    def shown_sweep(self) -> Sweep:
        """Empty if the study has none."""
        return Sweep() if self.sweep_name is None else self.sweeps[self.sweep_name]

    def may_change(self, path: str) -> bool:
        """Whether an event can change this setting in the middle of a run."""
        levels = levels_of(self, keys_of(path))
        return bool(levels) and Setting(self, tuple(levels)).roles <= CHANGEABLE

    def settings(self, section: str | None = None) -> dict[str, Any]:
        """The inverse of `of`, for one section or all. The scenarios are not among them."""
        include = {section} if section else None
        return self.model_dump(include=include, exclude={"space", "link", "scenarios"}, exclude_none=True)

    def part(self, *paths: str, without: Collection[Role] = ()) -> "Study":
        """All that a run depends on, less some roles, and also the settings at `paths`; the rest is reset.

        Work that is keyed by this and is given only this cannot go stale.
        """
        part = reduced(self, {Role.ASIDE, *without}, list(map(keys_of, paths)))
        if part.scenarios or not (rivals := part.history.rival_scenarios):
            return part
        scenarios = {name: own for name, own in self.scenarios.items() if name in rivals}
        return part.model_copy(update={"scenarios": scenarios})

    def runs_like(self, other: "Study") -> bool:
        """Whether it has another study's space and all its settings that bear on a run."""
        return (
            all(getattr(self, section) == getattr(other, section) for section in RUN_SECTIONS)
            and self._is_ordered_like(other)
            and self.space == other.space
        )

    def with_scenarios(self, scenarios: Mapping[str, "Study"]) -> "Study":
        """With these scenarios in place of its own. Lists of scenarios lose the names that have gone."""
        with at("scenarios"):
            limits.require(len(scenarios), limits.SCENARIOS, "scenarios")
            if not all(name.strip() for name in scenarios):
                raise StudyError("a name cannot be blank")

        def follow(name: str) -> str:
            if name in self.scenarios and name not in scenarios:
                raise Gone
            return name

        with recording_drops():  # a scenario's place in a list is no loss beside the scenario
            study = renamed(self, Renaming(scenario=follow, is_edit=True), ("history", "view"))
        return study.model_copy(update={"scenarios": dict(scenarios)})

    def without_scenarios(self) -> "Study":
        """With no scenario, and so none as a rival."""
        return self.with_scenarios({})

    def unlinked(self) -> "Study":
        """The same study, which saving will not link to the table that its space was read from."""
        scenarios = {name: own.unlinked() for name, own in self.scenarios.items()}
        return self.model_copy(update={"link": None, "scenarios": scenarios})

    def changed_tables(self) -> list[str]:
        """A sentence for each linked table that differs from the one that the study was saved with."""
        found = []
        if self.link and self.link.changed:
            kept = " The weights are the study's own copy." * bool(self.input.weights)
            found.append(f"The table {self.link.path.name} has changed since this study was saved.{kept}")
        own = {each.link.path for each in self.scenarios.values() if each.link and each.link.changed}
        for path in sorted(own - {self.link.path} if self.link else own):
            found.append(f"A scenario's table, {path.name}, has changed since this study was saved.")
        if self.history.rows is not None and self.history.rows.changed:
            found.append("The table of observations has changed since this study was saved.")
        return found

    def with_tables_accepted(self) -> "Study":
        rows = copy(self.history.rows)
        if rows is not None:
            rows.changed = False
        history = self.history.model_copy(update={"rows": rows})
        link = self.link and replace(self.link, changed=False)
        scenarios = {name: own.with_tables_accepted() for name, own in self.scenarios.items()}
        return self.model_copy(update={"link": link, "history": history, "scenarios": scenarios})

    def cautions(self) -> list[Caution]:
        found = self.learner.cautions(self.space) + self.input.cautions(self.space)
        found += map(Caution, self.link.doubts if self.link else ())
        return found + list(map(Caution, self.changed_tables()))


# The sections, beside the space, that bear on a run.
RUN_SECTIONS = tuple(
    name
    for name, declaration in fields_of(Study).items()
    if declaration.trait(Role) is not Role.ASIDE and name not in ("space", "link")
)


def under_weights(settings: dict[str, Any], weights: Weights | None, space: Space) -> dict[str, Any]:
    """A study's settings, with a table's weights wherever they give none of their own."""
    if not weights:
        return settings
    given = Study.of(space, settings).input
    merged = {
        key: {**weights.get(key, {}), **given.weights.get(key, {})}
        for key in (*weights, *given.weights)
        if space.is_grammar(key)
    }
    return settings | {"input": given.model_dump(exclude_none=True) | {"weights": merged}}
