"""Effects and tipping points, in a student's terms."""

import math

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.effect_sizes import sizes_of
from langchange_gui.reports.setting_values import roughly, rounded, said
from langchange_gui.reports.words import counted, number_in_words, quoted_title, significant
from model import Study, observables
from model.analyses.effects import Lever, Tipping
from model.analyses.effects.survey import Group, Kind, Survey
from model.analyses.effects.tipping import HALF, clearly_past
from model.settings import Caution
from model.study.view import Observable

HEADINGS: dict[Kind, str] = {
    "sentences": "Sentences",
    "weights": "Tags and other weights",
    "rates": "Rates",
    "shares": "Noise, contact and other shares",
    "amounts": "Other settings",
}
_CLEAR = 2.4  # standard errors: the 95% point of Student's t, for so few pairs
_LONGEST_CONDITION = 70  # characters


def outcome_words(study: Study, observable: Observable) -> str:
    """Such as "the share of speakers with +V2 in generation 20"."""
    subject = observables.described(study.space, observable)
    return f"the share of {subject} in generation {study.population.generations:,}"


def name_of(group: Group, rank: int) -> str:
    """A sentence's text, or a setting's title."""
    if group.kind == "sentences":
        return group.effects.run.study.space.texts[int(group.positions[rank])]
    return group.lever(rank).setting.title


def signed(number: float) -> str:
    """To two significant digits, with its sign."""
    if not number or math.isnan(number):
        return number_in_words(number)
    return "+−"[number < 0] + number_in_words(significant(abs(number), 2))


def _may_be_chance(group: Group, rank: int) -> bool:
    return not abs(group.points[rank]) >= _CLEAR * group.errors[rank]


def tipping_value(point: Tipping) -> float | None:
    """A round value that is just past the tipping point."""
    if point.value is None or point.value == point.lever.value:
        return point.value
    return rounded(point.lever.setting, point.value, "up" if point.value > point.lever.value else "down")


def trial_value(point: Tipping) -> float | None:
    """A round value that is clearly past the tipping point."""
    lever = point.lever
    if point.value is None or point.value == lever.value:
        return None
    is_rising = point.value > lever.value
    now = np.interp(lever.value, point.values, point.shares)
    margins = (point.shares - HALF) * (1 if now < HALF else -1)
    value = clearly_past(point.values, margins, point.value, is_rising)
    return rounded(lever.setting, value, "up" if is_rising else "down")


def verdict(point: Tipping) -> str:
    """For a table that scripts read."""
    if point.value is None:
        return f"does not tip it from {point.low:.4g} to {point.high:.4g}"
    if point.value == point.lever.value:
        return "holds it at one half now"
    return f"tips it on {'rising' if point.value > point.lever.value else 'falling'} to {point.value:.4g}"


def brief_verdict(point: Tipping | None) -> str:
    """For a row of the list."""
    if point is None:
        return ""
    if not point.is_complete:
        return "searching…"
    value = tipping_value(point)
    return "does not tip" if value is None else f"tips at {said(point.lever.setting, value)}"


def _side(share: float) -> str:
    return "below half" if share > HALF else "above half"


def _subject(lever: Lever) -> str:
    keys = lever.setting.keys
    return f"the weight of “{keys[2]}”" if keys[0] == "space" else quoted_title(lever.setting.title)


def _move(point: Tipping) -> str:
    lever, value = point.lever, tipping_value(point)
    assert value is not None
    verb = "rises" if value > lever.value else "falls"
    return f"{verb} from {roughly(lever.setting, lever.value)} to {said(lever.setting, value)}"


def answer(found: Survey) -> str:
    """Which sentence matters most, and what would tip the outcome."""
    return " ".join(filter(None, [_what_matters(found), _what_tips(found)]))


def why_mid_change(last: int, share: float) -> str:
    """Why the question is not about the last generation, whose outcome is `share`."""
    return f"The change is over by generation {last:,} ({percent(share)}), so this asks about its middle."


def _what_matters(found: Survey) -> str:
    outcome = f"{outcome_words(found.study, found.observable)} (now {percent(found.share)})"
    first = found.groups[0]
    if first.effects.errors is not None and found.stage == "ranking":
        return f"Simulating runs in pairs, to find what moves {outcome}. These effects are still rough."
    if first.kind == "sentences" and sizes_of(first).matters:
        return _leading(first, outcome)
    settings = [group for group in found.groups if group.kind != "sentences" and sizes_of(group).matters]
    if first.kind != "sentences":
        return _leading(settings[0], outcome) if settings else f"No small change noticeably moves {outcome}."
    if np.isnan(first.points).any():
        return f"No sentence has an effect that can be measured on {outcome}."
    cause = ", as Overlap fixes how much of speech is ambiguous" if found.study.input.overlap else ""
    return f"No small change in a sentence's weight noticeably moves {outcome}{cause}."


def _leading(group: Group, outcome: str) -> str:
    points, name = group.points[0], quoted_title(name_of(group, 0))
    if _may_be_chance(group, 0):
        return f"{name} may matter most to {outcome}, but even its effect could be chance."
    equals = int(np.isclose(np.abs(group.points), abs(points), rtol=1e-9, atol=0).sum()) - 1
    if equals == 1:
        name += f", equally with {quoted_title(name_of(group, 1))},"
    elif equals:
        name += f", equally with {equals:,} others,"
    more = "saying it a little more" if group.kind == "sentences" else "a little more of it"
    return f"{name} matters most: {more} {'raises' if points > 0 else 'lowers'} {outcome}."


def _what_tips(found: Survey) -> str:
    points = [found.tipping(group, rank) for group, rank in found.leaders]
    tips = [point for point in points if point and point.value is not None]
    if tips and tips[0].value == tips[0].lever.value:
        return "It stands at its tipping point, one half."
    if tips:
        return f"It tips {_side(found.share)} if {_subject(tips[0].lever)} {_move(tips[0])}."
    if found.stage == "done" and points and all(points):
        return f"None of the {len(points)} leaders alone takes it {_side(found.share)}, at any value tried."
    return ""


def details(group: Group, rank: int, point: Tipping | None) -> str:
    """What one row is, its effect, and where it tips the outcome."""
    parts = [_effect(group, rank), _tipping(point, group.effects.share)]
    if group.kind == "sentences":
        parts.insert(0, _sentence(group.effects.run.study, int(group.positions[rank])))
    return " ".join(filter(None, parts))


def _sentence(study: Study, position: int) -> str:
    space = study.space
    example, having = space.sentences[position].example, np.flatnonzero(space.parsers(position)).tolist()
    if len(having) == space.size:
        who = "Every grammar has it."
    elif len(having) == 1:
        who = f"Only {space.label(having[0])} has it."
    elif having and len(condition := space.condition_of(position)) <= _LONGEST_CONDITION:
        who = f"It needs {condition}."
    else:
        who = f"{len(having):,} of the {space.size:,} grammars have it."
    return f"As in “{example}”. {who}" if example else who


def _effect(group: Group, rank: int) -> str:
    sizes = sizes_of(group)
    points, error = float(sizes.points[rank]), float(sizes.errors[rank])
    if math.isnan(points):
        return "Its effect has not been measured."
    if not points and group.effects.errors is not None:
        return "A small change in it did nothing on average, in the runs that were tried."
    if not points:
        return "A small change in it does nothing that could be noticed."
    size = signed(abs(points))[1:] + (f" ± {signed(error)[1:]}" if error > 0 else "")
    doubt = ", which could be chance" if _may_be_chance(group, rank) else ""
    return f"At first, each {sizes.step} {'adds' if points > 0 else 'takes off'} {size} points{doubt}."


def _tipping(point: Tipping | None, share: float) -> str:
    if point is None or not point.is_complete:
        return "Its tipping point is not yet known."
    setting = point.lever.setting
    if point.value is None:
        span = f"from {roughly(setting, point.low)} to {roughly(setting, point.high)}"
        return f"No value tried, {span}, takes the outcome {_side(share)}."
    if point.value == point.lever.value:
        return "The outcome stands at one half now."
    return f"The outcome tips {_side(share)} if this {_move(point)}."


def blanks(group: Group) -> list[Caution]:
    """Why any of a finished group's effects are missing."""
    noun = "sentence" if group.kind == "sentences" else "setting"
    untried = int(group.effects.untried[group.positions].sum())
    cautions = []
    if missing := int(np.isnan(group.points).sum()) - untried:
        cause = "the share jumps at the present value, as when a tie is broken, or is too steep to measure"
        if group.effects.errors is not None:
            cause = "some of the runs had no share to measure"
        cautions.append(Caution(f"No effect is given for {counted(missing, noun)}: {cause}."))
    if untried:
        cause = "a tie or a trap may make the share jump, and finding out would take too many runs"
        cautions.append(Caution(f"The effect is left blank for {counted(untried, noun)}: {cause}."))
    return cautions
