"""The study and its sections. Inside a study, every grammar is referred to by its bits."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, InstanceOf, SerializeAsAny, StrictStr

from model import limits
from model.errors import StudyError, unknown
from model.input import Input
from model.learners import DEFAULT_KIND, KINDS, Learner
from model.settings import Caution, Mix, Range, Renaming, Section
from model.space import Space, masks
from model.study.links import Link
from model.study.view import View
from model.tables.pairs import Weights

GENERATIONS = Range(0, limits.GENERATIONS, whole=True, scale="log", usual=(1, 1000))


class Population(Section):
    start: Mix = Field(None, title="Starts as", description="Who speaks what in generation 0.")
    generations: Annotated[int, GENERATIONS] = Field(
        30, title="Generations", description="How many generations to follow."
    )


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
    space: InstanceOf[Space]
    link: InstanceOf[Link] | None = None  # where the space was read from; not a key of the file
    learner: Annotated[SerializeAsAny[Learner], BeforeValidator(_learner)] = KINDS[DEFAULT_KIND].checked({})
    input: Input = Input()
    population: Population = Population()
    view: View = View()

    @classmethod
    def of(cls, space: Space, settings: Mapping[str, Any], link: Link | None = None) -> "Study":
        """A study from a space and the other sections of a study file."""
        return cls.checked({"link": link, **settings, "space": space}).renamed(_resolving(space))

    def settings(self, section: str | None = None) -> dict[str, Any]:
        """The inverse of `of`, for one section or all."""
        return self.model_dump(
            include={section} if section else None, exclude={"space", "link"}, exclude_none=True
        )

    @property
    def dynamics(self) -> tuple[object, ...]:
        """All that a run depends on, for comparing."""
        return (self.space, self.learner, self.input, self.population)

    def cautions(self) -> list[Caution]:
        found = self.learner.cautions(self.space) + self.input.cautions(self.space)
        if self.link and self.link.changed:
            found.append(Caution(f"The table {self.link.path.name} has changed since this study was saved."))
        return found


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


def _resolving(space: Space) -> Renaming:
    """Check each reference, and turn names into bits."""

    def tag(name: str) -> str:
        if name not in space.tags:
            raise StudyError(unknown("sentence with the tag", name, space.tags))
        return name

    return Renaming(
        grammar=lambda reference: space.bits(space.grammar(reference)),
        mask=lambda mask: masks.decode(masks.encode(mask, space.width), space.width),
        sentence=lambda text: space.texts[space.sentence(text)],
        tag=tag,
    )


def naming(space: Space) -> Renaming:
    """Refer to grammars by name where they have one, as a person would."""
    return Renaming(grammar=lambda bits: space.names.get(int(bits, 2), bits))
