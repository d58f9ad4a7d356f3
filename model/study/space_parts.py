"""The parts of a space that have paths, such as `space.sentences."S V O".weight`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import StrictStr

from model.input import fixed_by_overlap
from model.settings import Amount, Section
from model.settings.traits import Called, Entries, GrammarName, MaskText, Overridden, Role, SentenceText
from model.space import Space, masks


def _under_overlap(study: Any, keys: tuple[str, ...]) -> str | None:
    return fixed_by_overlap(study.space, study.input, [study.space.sentence(keys[2])])


class SentenceEntry(Section):
    text: StrictStr
    masks: Annotated[tuple[MaskText, ...], Called("Masks of “{0}”")]
    example: StrictStr = ""
    tags: tuple[StrictStr, ...] = ()
    weight: Annotated[Amount, Role.INPUT, Called("Weight of “{0}”"), Overridden(_under_overlap)] = 1.0
    costs: Annotated[tuple[Amount, ...], Called("Costs of “{0}”")] = ()


class SpaceParts(Section):
    """Only ever a description: a study holds a `Space`."""

    builtin: StrictStr | None = None
    file: StrictStr | None = None
    parameters: tuple[StrictStr, ...] = ()
    names: Mapping[str, StrictStr] = {}
    grammars: tuple[GrammarName, ...] | None = None
    sentences: Annotated[Mapping[SentenceText, SentenceEntry], Entries("The sentence “{0}”")] = {}


class _Sentences(Mapping[str, Mapping[str, Any]]):
    """Each sentence's parts by its text, spelled out only when asked for."""

    def __init__(self, space: Space) -> None:
        self._space = space

    def __getitem__(self, text: str) -> Mapping[str, Any]:
        space = self._space
        sentence = space.sentences[space.sentence_at[text]]
        return sentence._asdict() | {"masks": masks.spelled(sentence.masks, space.width, condensed=False)}

    def __iter__(self) -> Iterator[str]:
        return iter(self._space.texts)

    def __len__(self) -> int:
        return len(self._space.sentences)


def parts_of(space: Space) -> dict[str, Any]:
    """The values of `SpaceParts`, but for the source that the space was read from."""
    return {
        "parameters": space.parameters,
        "names": {masks.decode(setting, space.width): name for setting, name in space.names.items()},
        "grammars": space.listed_bits,
        "sentences": _Sentences(space),
    }
