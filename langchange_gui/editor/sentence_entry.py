"""Entering what was typed or pasted in one row of the sentence sheet."""

import re
from collections.abc import Mapping
from enum import Enum

from langchange_gui.editor import alternatives as alt
from langchange_gui.editor.sentence_cells import for_everyone, holders, with_values
from model import Study, StudyError
from model.settings import AMOUNT, WEIGHT
from model.space import Sentence, Space, digits, formulas, masks, sentences
from model.study import edits
from model.tables import cells as cell


class Field(Enum):
    PATTERN = "Pattern"
    CONDITION = "Condition"
    MASKS = "Masks"
    GRAMMARS = "Grammars"
    EXAMPLE = "Example"
    TAGS = "Tags"
    WEIGHT = "Weight"
    COSTS = "Costs"


AFTER_PARAMETERS = tuple(Field)[1:]
Key = Field | int  # a column: a field, or a parameter's position
Typed = Mapping[Key, str]


class Entry:
    """A sentence as it takes in a row's cells, with why any were refused. `study` gains any new rates."""

    def __init__(self, study: Study, sentence: Sentence, is_new: bool, is_unfinished: bool) -> None:
        self.study = study
        self.sentence = sentence
        self.is_unfinished = is_unfinished  # whether nobody has yet said who has it
        self.faults: dict[Key, str] = {}
        self._is_new = is_new
        self._grammars = study.space.grammars

    def enter(self, typed: Typed) -> None:
        self._enter_holders(self._notations(typed))
        for field in (Field.PATTERN, Field.EXAMPLE, Field.TAGS, Field.WEIGHT, Field.COSTS):
            if field in typed:
                try:
                    self.sentence = self._with_field(field, typed[field])
                except StudyError as error:
                    self.faults[field] = error.cause

    def _notations(self, typed: Typed) -> list[Typed]:
        """The ways in which the cells say who has the sentence. A pasted row may have all three."""
        found: list[Typed] = [{key: typed[key]} for key in (Field.CONDITION, Field.MASKS) if key in typed]
        if values := {key: text for key, text in typed.items() if isinstance(key, int)}:
            found.append(dict(values.items()))
        if len(found) < 2:
            return found
        found = [texts for texts in found if not self._is_as_shown(texts)]
        return [texts for texts in found if any(texts.values())] or found[:1]

    def _is_as_shown(self, texts: Typed) -> bool:
        old = holders(self._grammars, self.sentence)

        def shown(key: Key) -> str:
            if isinstance(key, int):
                return alt.spelled_choices(old.choices(key), self._grammars.parameters[key])
            return old.words if key is Field.CONDITION else old.masks

        return all(text == shown(key) for key, text in texts.items())

    def _enter_holders(self, notations: list[Typed]) -> None:
        if not notations:
            return
        first, *others = notations
        if self.is_unfinished:  # it may be held back by a slip
            self.sentence = for_everyone(self._grammars, self.sentence)
        self.sentence = self._with_holders(first)
        if self.is_unfinished and self.faults and not self._took_any(first):
            # Otherwise a slip would put a new sentence in every language.
            self.sentence = sentences.with_condition(self._grammars, self.sentence, "")
            for key in self.faults:
                self.faults[key] += "; until this is mended, no grammar has the sentence"
        else:
            self.is_unfinished = False
        for texts in others:
            self._check_agreement(texts, next(iter(first)))

    def _took_any(self, texts: Typed) -> bool:
        return any(text and key not in self.faults for key, text in texts.items())

    def _check_agreement(self, texts: Typed, leading: Key) -> None:
        assert isinstance(leading, Field)
        meant = sentences.parsers(self._grammars, self._with_holders(texts))
        if (meant != sentences.parsers(self._grammars, self.sentence)).any():
            for key in [key for key, text in texts.items() if text]:
                self.faults.setdefault(key, f"this disagrees with the {leading.value.lower()} in its row")

    def _with_holders(self, texts: Typed) -> Sentence:
        key, text = next(iter(texts.items()))
        if isinstance(key, int):
            by_parameter = {p: text for p, text in texts.items() if isinstance(p, int)}
            refused: dict[int, str] = {}
            sentence = with_values(self._grammars, self.sentence, by_parameter, refused)
            self.faults.update(refused.items())
            return sentence
        if key is Field.CONDITION and not text:
            return for_everyone(self._grammars, self.sentence)
        try:
            return sentences.with_condition(self._grammars, self.sentence, text)
        except StudyError as error:
            self.faults[key] = error.cause
            return self.sentence

    def _with_field(self, field: Field, text: str) -> Sentence:
        sentence = self.sentence
        match field:
            case Field.PATTERN if not text and not self._is_new:
                raise StudyError("a sentence needs a pattern; to take the row away, use Remove")
            case Field.PATTERN:
                return sentence._replace(text=text or sentence.text)
            case Field.EXAMPLE:
                return sentence._replace(example=text)
            case Field.TAGS:
                return sentence._replace(tags=cell.tags(text))
            case Field.WEIGHT:
                return sentence._replace(weight=self._weight(text))
        if text and not sentence.when:  # one cost for each mask as it is shown
            shown = digits.split(holders(self._grammars, sentence).masks)
            sentence = sentence._replace(masks=masks.parse(shown, self._grammars.counts))
        return sentence.with_costs(cell.costs(text))

    def _weight(self, text: str) -> formulas.Weight:
        if not text:
            return 1.0
        if re.fullmatch(r"[-+−]?[\d\s.,'’]+([eE][-+]?\d+)?", text):
            return float(AMOUNT.check(cell.number(text)))
        weight: formulas.Weight = WEIGHT.check(text)
        study = edits.with_rates_of(self.study, weight)
        formulas.value(weight, study.rates)
        self.study = study
        return weight


def is_condition(space: Space, text: str) -> bool:
    """Whether pasted text says who has a sentence, rather than giving the first parameter a value."""
    if not text.strip():
        return False
    try:
        space.with_condition(Sentence(""), text)
    except StudyError:
        return False
    if sentences.is_masks(space.grammars, text):
        return True
    try:
        alt.read_choices(text, space.parameters[0])
    except StudyError:
        return True
    return False
