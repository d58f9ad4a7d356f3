"""A sentence, and the ways of saying which grammars have it: masks, or a condition in words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from model.arrays import Bools
from model.errors import StudyError
from model.space import conditions, covers, digits, masks
from model.space.formulas import Weight
from model.space.grammars import Grammars
from model.work import cached

_TYPED = 4  # whole settings that somebody may have typed as a sentence's masks


class Sentence(NamedTuple):
    """Its *alternatives* are its masks, or else the parts that the outermost `or` of `when` joins."""

    text: str
    masks: bytes = b""  # packed, see model.space.masks; empty if there is a condition
    example: str = ""
    tags: tuple[str, ...] = ()
    weight: Weight = 1.0
    costs: tuple[float, ...] = ()  # of the derivation under each alternative; none means all 0
    when: str = ""  # as it was typed

    def with_costs(self, costs: Sequence[float]) -> "Sentence":
        count = (
            len(conditions.alternatives(conditions.parse(self.when)))
            if self.when
            else masks.count(self.masks)
        )
        if costs and len(costs) != count:
            what = "alternative" if self.when else "mask"
            raise StudyError(f"needs one cost for each {what}: {count}, not {len(costs)}")
        return self._replace(costs=tuple(costs) if any(costs) else ())


def alternatives(grammars: Grammars, sentence: Sentence) -> list[Bools]:
    """For each of a sentence's alternatives, the grammars that meet it."""
    if not sentence.when:
        return [masks.matches(code, grammars.settings) for code in masks.unpack(sentence.masks).tolist()]
    return [conditions.holds(part, grammars.values) for part in bound_alternatives(grammars, sentence.when)]


def bound_alternatives(grammars: Grammars, when: str) -> list[conditions.Condition]:
    """Each on its own, so that none is simplified away."""
    parts = conditions.alternatives(conditions.parse(when))
    return [conditions.bound(part, grammars.parameters) for part in parts]


def parsers(grammars: Grammars, sentence: Sentence) -> Bools:
    """Which grammars have a sentence."""
    if sentence.when:
        return grammars.meeting(sentence.when)
    return masks.matching(sentence.masks, grammars.settings)


def as_masks(grammars: Grammars, sentence: Sentence) -> Sentence:
    """The same sentence with a few masks, in place of its condition or of a long list of grammars."""
    if sentence.when and sentence.costs:
        covered = [covers.cover(grammars, chosen) for chosen in alternatives(grammars, sentence)]
        costs = [cost for cost, codes in zip(sentence.costs, covered, strict=True) for _ in codes]
        packed = masks.pack([code for codes in covered for code in codes])
        return sentence._replace(masks=packed, when="").with_costs(costs)
    if sentence.costs:
        return sentence
    return sentence._replace(masks=_condensed(grammars, sentence.masks, sentence.when, _TYPED), when="")


def is_list(sentence: Sentence) -> bool:
    """Whether its masks do no more than list grammars one by one."""
    has_masks = bool(sentence.masks) and not sentence.costs
    return has_masks and bool(masks.are_settings(masks.unpack(sentence.masks)).all())


def condensed(grammars: Grammars, sentence: Sentence) -> Sentence:
    """With a few masks in place of a list so short that `as_masks` would take it to have been typed."""
    if masks.count(sentence.masks) > _TYPED or not is_list(sentence):
        return sentence
    return sentence._replace(masks=_condensed(grammars, sentence.masks, "", 0))


@cached(1024)
def _condensed(grammars: Grammars, packed: bytes, when: str, few: int) -> bytes:
    """Masks stay as they are, unless they only list more than a few grammars."""
    if not when and (masks.count(packed) <= few or not masks.are_settings(masks.unpack(packed)).all()):
        return packed
    return masks.pack(covers.cover(grammars, parsers(grammars, Sentence("", packed, when=when))))


def in_words(grammars: Grammars, sentence: Sentence) -> str:
    """Its condition as it was typed, or else its masks as one."""
    if sentence.when:
        return sentence.when
    is_free = not sentence.costs  # to be rearranged
    packed = _condensed(grammars, sentence.masks, "", 0) if is_free else sentence.masks
    codes = masks.unpack(packed).tolist()
    options = covers.options_of(codes, grammars.counts, merge=is_free)
    condition = covers.condition_of(options, grammars.counts, factor=is_free)
    return conditions.spelled(condition, grammars.parameters)


def is_masks(grammars: Grammars, text: str) -> bool:
    """Whether typed text is only masks. Outside square brackets, digits that name a value are that value."""
    parts = digits.split(text)
    names_a_value = any(part in each.value_at for each in grammars.parameters for part in parts)
    return all(map(digits.looks_like_mask, parts)) and ("[" in text or not names_a_value)


def with_condition(grammars: Grammars, sentence: Sentence, text: str) -> Sentence:
    """Other masks, or another condition, as typed. A blank leaves it to no grammar.

    An alternative that stays keeps its cost, one that is retyped takes over its place's, and a new one
    costs 0.
    """
    if is_masks(grammars, text):
        new = sentence._replace(masks=masks.parse(digits.split(text), grammars.counts), when="", costs=())
    else:
        conditions.read(text, grammars.parameters)
        new = sentence._replace(masks=b"", when=text.strip(), costs=())
    if not sentence.costs:
        return new
    before, after = (
        [chosen.tobytes() for chosen in alternatives(grammars, each)] for each in (sentence, new)
    )
    if before == after:
        return new.with_costs(sentence.costs)
    known = dict(zip(before, sentence.costs, strict=True))
    # A condition's alternative may be several masks, which take its cost.
    spelled_out = as_masks(grammars, sentence)
    for chosen, cost in zip(alternatives(grammars, spelled_out), spelled_out.costs, strict=False):
        known.setdefault(chosen.tobytes(), cost)
    places = sentence.costs if len(before) == len(after) else [0.0] * len(after)
    return new.with_costs([known.get(key, place) for key, place in zip(after, places, strict=True)])


def with_grammars(grammars: Grammars, sentence: Sentence, chosen: Bools) -> Sentence:
    """The sentence that exactly these grammars have. Masks that are still true stay as they were written.

    Every grammar goes on paying what it did, and a newly chosen one pays the most that any does.
    """
    before = parsers(grammars, sentence)
    if (before == chosen).all():
        return sentence
    old = as_masks(grammars, sentence)
    dropped = grammars.settings[before & ~chosen]
    codes = masks.unpack(old.masks).tolist()
    costs = old.costs or (0.0,) * len(codes)
    new_codes, new_costs = list[int](), list[float]()
    for cost in sorted(set(costs)) or [0.0]:
        level = [code for code, own in zip(codes, costs, strict=True) if own == cost]
        paying = masks.matching(masks.pack(level), grammars.settings)
        if cost == max(costs, default=0):
            paying |= ~before
        kept = [code for code in level if not masks.matches(code, dropped).any()]
        found = covers.cover(grammars, np.asarray(chosen & paying), kept)
        new_codes += found
        new_costs += [cost] * len(found)
    new = old._replace(masks=masks.pack(new_codes)).with_costs(new_costs)
    return new._replace(masks=b"", when=in_words(grammars, new)) if sentence.when else new
