"""The study and its sections. Inside a study, every grammar is referred to by its bits."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, InstanceOf, SerializeAsAny, StrictStr

from model import limits
from model.errors import StudyError, at, unknown
from model.input import Input
from model.learners import DEFAULT_KIND, KINDS, Learner
from model.settings import EACH, Caution, Range, Renaming, Section
from model.space import Space, masks
from model.study.history import History
from model.study.links import Link
from model.study.society import MOST_COMMUNITIES, Community, Event, Population
from model.study.sweeps import Sweep
from model.study.view import View
from model.tables.pairs import Weights


def learner_class(kind: object) -> type[Learner]:
    if not isinstance(kind, str) or kind not in KINDS:
        raise StudyError(unknown("kind of learner", str(kind), KINDS), ("kind",))
    return KINDS[kind]


def _learner(given: Any) -> Any:
    if isinstance(given, dict):
        return learner_class(given.get("kind", DEFAULT_KIND)).checked(given)
    return given


class Study(Section):
    title: StrictStr = ""
    notes: StrictStr = ""
    seed: Annotated[int, Range(0, 2**32 - 1, whole=True, usual=(0, 100))] = Field(
        0, title="Random seed", description="The same seed gives the same random numbers."
    )
    space: InstanceOf[Space]
    link: InstanceOf[Link] | None = None  # where the space was read from; not a key of the file
    learner: Annotated[SerializeAsAny[Learner], BeforeValidator(_learner)] = KINDS[DEFAULT_KIND].checked({})
    input: Input = Input()
    population: Population = Population()
    communities: Annotated[dict[str, Community], EACH] = Field(default_factory=dict)
    events: Annotated[dict[str, Event], EACH] = Field(default_factory=dict)
    history: History = History()
    sweeps: Annotated[dict[str, Sweep], EACH] = Field(default_factory=dict)
    view: View = View()

    @classmethod
    def of(cls, space: Space, settings: Mapping[str, Any], link: Link | None = None) -> "Study":
        """A study from a space and the other sections of a study file."""
        study = cls.checked({"link": link, **settings, "space": space})
        return study._resolved(cls.model_fields)

    def replaced(self, settings: Mapping[str, Any], space: Space, link: Link | None) -> "Study":
        """With some sections given anew, and only those checked. None is a section's default."""
        given = Study.checked(
            {key: value for key, value in settings.items() if value is not None} | {"space": space}
        )
        changes = {key: getattr(given, key) for key in (*settings, "space")}
        return self.model_copy(update=changes | {"link": link})._resolved(settings)

    def _resolved(self, sections: Collection[str]) -> "Study":
        with at("communities"):
            limits.require(len(self.communities), MOST_COMMUNITIES, "communities")
        return self.renamed(_resolving(self), only=None if "communities" in sections else sections)

    def settings(self, section: str | None = None) -> dict[str, Any]:
        """The inverse of `of`, for one section or all."""
        include = {section} if section else None
        return self.model_dump(include=include, exclude={"space", "link"}, exclude_none=True)

    @property
    def dynamics(self) -> tuple[object, ...]:
        """All that a run depends on, for comparing."""
        return (
            self.space,
            self.learner,
            self.input,
            self.population,
            self.communities,
            self.events,
            self.seed,
        )

    @property
    def laws(self) -> tuple[object, ...]:
        """The same, less where the population starts and how long it is followed."""
        population = self.population.model_copy(update={"start": None, "generations": 0})
        return self.model_copy(update={"population": population}).dynamics

    def changed_tables(self) -> list[str]:
        """A sentence for each linked table that differs from the one that the study was saved with."""
        found = []
        if self.link and self.link.changed:
            kept = " The weights are the study's own copy." * bool(self.input.weights)
            found.append(f"The table {self.link.path.name} has changed since this study was saved.{kept}")
        if self.history.rows is not None and self.history.rows.changed:
            found.append("The table of observations has changed since this study was saved.")
        return found

    def with_tables_accepted(self) -> "Study":
        rows = copy(self.history.rows)
        if rows is not None:
            rows.changed = False
        history = self.history.model_copy(update={"rows": rows})
        return self.model_copy(
            update={"link": self.link and replace(self.link, changed=False), "history": history}
        )

    def cautions(self) -> list[Caution]:
        found = self.learner.cautions(self.space) + self.input.cautions(self.space)
        if self.link and self.link.unused:
            found.append(
                Caution(
                    f"These columns of {self.link.path.name} are not used: {', '.join(self.link.unused)}."
                )
            )
        return found + list(map(Caution, self.changed_tables()))


def carried_over(settings: Mapping[str, Any], kind: type[Learner]) -> dict[str, Any]:
    """Those of one learner's settings that another kind has, and admits."""
    kept = {}
    for key, value in settings.items():
        with suppress(StudyError):
            kind.checked({key: value})
            kept[key] = value
    return kept


def under_weights(settings: dict[str, Any], weights: Weights | None, space: Space) -> dict[str, Any]:
    """A study's settings, with a table's weights wherever they give none of their own."""
    if not weights:
        return settings
    given = Study.of(space, settings).input
    merged = {bits: weights.get(bits, {}) | given.weights.get(bits, {}) for bits in weights | given.weights}
    return settings | {"input": given.model_dump(exclude_none=True) | {"weights": merged}}


def _resolving(study: Study) -> Renaming:
    """Check each reference, and turn names into bits."""
    space = study.space

    def among(what: str, known: Callable[[], Collection[str]]) -> Callable[[str], str]:
        def check(name: str) -> str:
            if name not in known():
                raise StudyError(unknown(what, name, known()))
            return name

        return check

    return Renaming(
        grammar=lambda reference: space.bits(space.grammar(reference)),
        mask=lambda mask: masks.decode(masks.encode(mask, space.width), space.width),
        sentence=lambda text: space.texts[space.sentence(text)],
        tag=among("sentence with the tag", lambda: space.tags),
        community=among("community", lambda: study.communities),
    )


def naming(space: Space) -> Renaming:
    """Refer to grammars by name where they have one, as a person would."""
    return Renaming(grammar=lambda bits: space.names.get(int(bits, 2), bits))
