"""The parts of a space that have paths, such as `space.sentences."S V O".weight`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import StrictStr

from model.errors import StudyError, at
from model.input import fixed_by_overlap
from model.settings import Amount, Section, Weight
from model.settings.parameter_entries import entry_of
from model.settings.traits import Called, ConditionText, Entries, GrammarName, Overridden, Role, SentenceText
from model.space import Grammars, Sentence, Space, conditions, digits, masks, sentences


def _under_overlap(study: Any, keys: tuple[str, ...]) -> str | None:
    return fixed_by_overlap(study, [study.space.sentence(keys[2])])


class SentenceEntry(Section):
    text: StrictStr
    when: Annotated[ConditionText | None, Called("Condition of “{0}”")] = None
    masks: Annotated[tuple[ConditionText, ...] | None, Called("Masks of “{0}”")] = None
    example: Annotated[StrictStr, Called("Example of “{0}”")] = ""
    tags: Annotated[tuple[StrictStr, ...], Called("Tags of “{0}”")] = ()
    weight: Annotated[Weight, Role.INPUT, Called("Weight of “{0}”"), Overridden(_under_overlap)] = 1.0
    costs: Annotated[tuple[Amount, ...], Called("Costs of “{0}”")] = ()

    def sentence(self, grammars: Grammars) -> Sentence:
        """Raises StudyError, at the key, if its masks or its condition do not suit these grammars."""
        plain = Sentence(self.text, b"", self.example, tuple(dict.fromkeys(self.tags)), self.weight)
        if self.when is not None and self.masks is not None:
            raise StudyError("cannot stand beside masks", ("when",))
        if self.when is None and self.masks is None:
            raise StudyError('is required, or else when, as in when = "+V2"', ("masks",))
        costs = self.costs
        with at("masks" if self.when is None else "when"):
            if self.when is not None:
                conditions.parse(self.when)  # a blank is a slip here
                found = sentences.with_condition(grammars, plain, self.when)
            elif all(map(digits.looks_like_mask, map(digits.bare, given := self.masks or ()))):
                found = plain._replace(masks=masks.parse(given, grammars.counts))
            else:
                counts = [_alternatives(grammars, text) for text in given]
                found = plain._replace(when=" or ".join(text.strip() for text in given))
                if len(costs) == len(given):
                    costs = tuple(
                        cost for cost, count in zip(costs, counts, strict=True) for _ in range(count)
                    )
        with at("costs"):
            return found.with_costs(costs)


def _alternatives(grammars: Grammars, text: str) -> int:
    """Checks one of a list of masks and conditions, and counts the alternatives that it brings."""
    if set(text) & set("01*") and not set(text) & set("+-= "):  # more likely a slip in a mask
        try:
            conditions.read(text, grammars.parameters)
        except StudyError:
            masks.encode(text, grammars.counts)
    conditions.read(text, grammars.parameters)
    return len(conditions.alternatives(conditions.parse(f"{text} or {text}"))) // 2  # as it is once joined


def entry_of_sentence(sentence: Sentence, grammars: Grammars) -> dict[str, Any]:
    """The inverse of `SentenceEntry.sentence`, less the defaults."""
    who: dict[str, Any] = {"when": sentence.when}
    if not sentence.when:
        who = {"masks": masks.decode(masks.unpack(sentence.masks), grammars.counts)}
    usual = Sentence(sentence.text)
    others = {key: getattr(sentence, key) for key in ("example", "tags", "weight", "costs")}
    return {"text": sentence.text} | who | {k: v for k, v in others.items() if v != getattr(usual, k)}


class SpaceParts(Section):
    """Only ever a description: a study holds a `Space`."""

    builtin: StrictStr | None = None
    file: StrictStr | None = None
    rules: StrictStr | None = None
    parameters: tuple[StrictStr, ...] = ()
    exclude: Annotated[ConditionText, Called("Excluded combinations")] = ""
    names: Annotated[Mapping[GrammarName, StrictStr], Entries("The name {0}")] = {}
    glosses: Annotated[Mapping[GrammarName, StrictStr], Entries("The gloss of {0}")] = {}
    grammars: tuple[GrammarName, ...] | None = None
    sentences: Annotated[Mapping[SentenceText, SentenceEntry], Entries("The sentence “{0}”")] = {}


class _Sentences(Mapping[str, Mapping[str, Any]]):
    """Each sentence's parts by its text, spelled out only when asked for."""

    def __init__(self, space: Space) -> None:
        self._space = space

    def __getitem__(self, text: str) -> Mapping[str, Any]:
        return SentenceParts(self._space, self._space.sentence_at[text])

    def __iter__(self) -> Iterator[str]:
        return iter(self._space.texts)

    def __len__(self) -> int:
        return len(self._space.sentences)


class SentenceParts(Mapping[str, Any]):
    """Its condition and its masks are each worked out from the other only when asked for."""

    def __init__(self, space: Space, position: int) -> None:
        self._space, self._position = space, position

    def __getitem__(self, key: str) -> Any:
        space, sentence = self._space, self._space.sentences[self._position]
        if key == "when":
            return space.condition_of(self._position)
        if key == "masks" and (sentence.when or space.rules):
            return space.masks_of(self._position)
        if key == "masks":
            return tuple(masks.decode(masks.unpack(sentence.masks), space.grammars.counts))
        return sentence._asdict()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(Sentence._fields)

    def __len__(self) -> int:
        return len(Sentence._fields)


def part_of_space(space: Space, key: str) -> Any:
    """The value of one of `SpaceParts`; None for the source that the space was read from."""
    match key:
        case "rules":
            return space.rules or None
        case "parameters":
            return tuple(map(entry_of, space.parameters))
        case "exclude":
            return space.exclude
        case "names" | "glosses":
            return {space.key(g): text for g, text in space.by_position(getattr(space, key)).items()}
        case "grammars":
            return None if space.listed is None else space.keys
        case "sentences":
            return _Sentences(space)
    return None
