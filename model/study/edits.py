"""Edits to a study's space. Each rewrites whatever refers to the parts that it touches."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from model.arrays import Bools
from model.errors import StudyError, at, quoted
from model.learners import KINDS
from model.settings import shares_of
from model.settings.declarations import fields_of
from model.space import Sentence, Space, masks
from model.study.changes import changed
from model.study.kinds import varies_kind
from model.study.links import Link
from model.study.paths import assuming_settings, describe
from model.study.renaming import Gone, Renaming, renamed, resolving
from model.study.schema import Study
from model.tables.spaces import Imported


def blank() -> Study:
    """The least that can be built on: one parameter and no sentence."""
    return Study.of(Space(("parameter 1",), ()), {})


def unused(stem: str, position: int, taken: Collection[str]) -> str:
    name = f"{stem} {position + 1}"
    while name in taken:
        name += "′"
    return name


def with_space(study: Study, space: Space, renaming: Renaming | None = None) -> Study:
    """The study on another space, less the settings that refer to what that space lacks."""
    known, given = resolving(study), renaming or Renaming()

    def kept(referent: str, exists: Callable[[str], bool]) -> Callable[[str], str]:
        def follow(reference: str) -> str:
            new: str = getattr(given, referent)(getattr(known, referent)(reference))
            if not exists(new):
                raise Gone
            return new

        return follow

    following = Renaming(
        grammar=kept(
            "grammar", lambda bits: len(bits) == space.width and space.position(int(bits, 2)) is not None
        ),
        mask=kept("mask", lambda mask: len(mask) == space.width),
        sentence=kept("sentence", lambda text: text in space.sentence_at),
        tag=kept("tag", lambda tag: tag in space.tags),
        is_edit=True,
    )
    return Study.of(space, renamed(study, following).settings(), study.link)


def _reordered(study: Study, reorder: Callable[[Study], Study]) -> Study:
    """Defaults that go by position are written in, wherever the new order would change their meaning."""
    study = _with_defaults_that_refer(study)
    blanks = [each for each in assuming_settings(study) if each.value == each.declaration.default]
    plain = reorder(study)
    written = reorder(changed(study, [(each.keys, each.effective) for each in blanks]))
    moved = [(each.keys, describe(written, each.keys).effective) for each in blanks]
    return changed(
        plain, [(keys, value) for keys, value in moved if describe(plain, keys).effective != value]
    )


def _with_defaults_that_refer(study: Study) -> Study:
    """An event or a sweep may bring in a learner, such as the cue learner, whose default names a grammar."""
    given = {learner.kind for learner in study.learner_defaults}
    more = [
        {"kind": name}
        for name, kind in KINDS.items()
        if name not in given
        and kind.suits(study.space)
        and any(each.refers and each.default for each in fields_of(kind).values())
    ]
    if more and varies_kind(study):
        return changed(study, [("learner_defaults", [*study.learner_defaults, *more])])
    return study


def from_table(imported: Imported, link: Link | None, study: Study | None = None) -> Study:
    """A new study of an imported space, or an old one moved to it, with a learner that can get about in
    it.
    """
    space = imported.space
    if study is None:
        study = Study.of(space, {"title": link.path.stem if link else ""})
    elif space.width == study.space.width:
        study = with_space(study, space)
    else:  # the same name is the same grammar
        old, new = study.space.names, {name: masks.decode(g, space.width) for g, name in space.names.items()}
        by_name = Renaming(grammar=lambda bits: new.get(old.get(int(bits, 2), ""), ""), is_edit=True)
        study = with_space(study, space, by_name)
    remedies = [caution.remedy[1:] for caution in study.learner.cautions(space) if caution.remedy]
    weights = [(("input", "weights"), imported.weights)] if imported.weights else []
    return changed(study, [*remedies, *weights]).model_copy(update={"link": link})


# Communities, events and sweeps


def rename_entries(study: Study, section: str, names: Mapping[str, str | None]) -> Study:
    """Rename some of the communities, events or sweeps, with all that refers to them. None removes one."""
    entries = list(getattr(study, section))
    names = {old: new if new is None else new.strip() for old, new in names.items()}
    after = [names.get(old, old) for old in entries]
    for new in (name for name in names.values() if name is not None):
        if not new or after.count(new) > 1:
            raise StudyError(f"the name {quoted(new)} is taken" if new else "a name cannot be blank")

    def follow(name: str) -> str:
        if (new := names.get(name, name)) is None:
            raise Gone
        return new

    referent = {"communities": "community", "events": "event", "sweeps": "sweep"}[section]
    renaming: dict[str, Any] = {referent: follow, "is_edit": True}
    return renamed(study, Renaming(**renaming), removed=[(section, name) for name in names])


def rename_communities(study: Study, names: Mapping[str, str | None]) -> Study:
    """None removes a community."""
    return rename_entries(study, "communities", names)


def start_everyone(study: Study, mix: Mapping[str, float] | None) -> Study:
    """In every community, whatever starts they had of their own."""
    return changed(
        study,
        [*((("communities", name, "start"), None) for name in study.communities), ("population.start", mix)],
    )


def lay_out(study: Study, count: int, ring: bool = False, share: float = 0.05) -> Study:
    """New communities, each hearing this share of its input from each neighbour.

    The first starts with another grammar than the rest, so that there is something to spread.
    """
    names = [f"place {k + 1}" for k in range(count if count > 1 else 0)]
    communities: dict[str, dict[str, object]] = {}
    for k, name in enumerate(names):
        beside = {names[j % count] for j in (k - 1, k + 1) if ring or 0 <= j < count}
        communities[name] = {
            "hears": {other: share for other in names if other in beside} | {name: 1 - share * len(beside)}
        }
    absent = np.flatnonzero(
        (shares_of(study.population.start, study.space) == 0) & (study.space.languages.sizes > 0)
    )
    if names and len(absent):
        communities[names[0]]["start"] = study.space.bits(int(absent[0]))
    return changed(
        rename_communities(study, dict.fromkeys(study.communities)), [("communities", communities)]
    )


# Sentences


def change_sentences(study: Study, given: Mapping[int, Sentence]) -> Study:
    """Replace sentences by position. Positions past the end add sentences."""
    old = study.space.sentences
    sentences = list(old) + [given[s] for s in sorted(given) if s >= len(old)]
    texts, tags = {}, {}
    for s, new in given.items():
        if s < len(old):
            sentences[s] = new
            texts[old[s].text] = new.text
            lost, gained = set(old[s].tags) - set(new.tags), set(new.tags) - set(old[s].tags)
            if len(lost) == len(gained) == 1:
                tags[lost.pop()] = gained.pop()
    first_texts = _first_names(study.space.first_texts, texts)
    space = replace(study.space, sentences=tuple(sentences), first_texts=first_texts)
    # A tag is renamed when a new one takes its place everywhere.
    tags = {was: now for was, now in tags.items() if was not in space.tags and now not in study.space.tags}
    renaming = Renaming(sentence=lambda t: texts.get(t, t), tag=lambda t: tags.get(t, t), is_edit=True)
    return with_space(study, space, renaming)


def _first_names(known: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """What each thing was first called, once these old names have become new ones."""
    kept = {now: first for now, first in known.items() if now not in names}
    return kept | {new: known.get(old, old) for old, new in names.items() if new != known.get(old, old)}


def new_sentence(space: Space, position: int) -> Sentence:
    """A sentence that every grammar has, with a pattern to type over."""
    return Sentence(
        unused("sentence", position, space.sentence_at), masks.parse(["*" * space.width], space.width)
    )


def add_sentence(study: Study, position: int) -> Study:
    space = study.space
    new = new_sentence(space, len(space.sentences))
    return with_space(
        study, replace(space, sentences=(*space.sentences[:position], new, *space.sentences[position:]))
    )


def keep_sentences(study: Study, order: Iterable[int]) -> Study:
    """Reorder or remove: only these sentences remain, in this order."""
    return with_space(study, replace(study.space, sentences=tuple(study.space.sentences[s] for s in order)))


def ticked(space: Space, sentence: int, parsers: Bools) -> Sentence:
    """A sentence that exactly these grammars have. Masks that are still true stay as the user wrote them."""
    old = space.sentences[sentence]
    before = space.parsers(sentence)
    if (before == parsers).all():
        return old
    dropped = space.settings[before & ~parsers]
    codes = masks.unpack(masks.parse(space.masks_of(sentence), space.width)).tolist()
    costs = old.costs or [0.0] * len(codes)
    # Every grammar goes on paying what it did, and a newly ticked one pays the most that any does.
    new: list[tuple[int, float]] = []
    for cost in sorted(set(costs)) or [0.0]:
        level = [code for code, own in zip(codes, costs, strict=True) if own == cost]
        wanted = parsers & (
            masks.matching(masks.pack(level), space.settings) | ~before & (cost == max(costs, default=0))
        )
        kept = [code for code in level if not (dropped & ~(code >> 32) == code & masks.LOW).any()]
        new += [(code, cost) for code in masks.cover(space.settings[wanted].tolist(), space.width, kept)]
    return old._replace(masks=masks.pack([code for code, _ in new])).with_costs([cost for _, cost in new])


# Grammars


def name_grammars(study: Study, names: Mapping[int, str]) -> Study:
    """Name grammars by position. A blank takes the name away."""
    space = study.space
    merged = {**space.names, **{int(space.settings[g]): name.strip() for g, name in names.items()}}
    return with_space(
        study, replace(space, names={setting: name for setting, name in merged.items() if name})
    )


def keep_grammars(study: Study, settings: Sequence[int]) -> Study:
    """Add, remove or reorder: exactly these settings exist, in this order."""
    space, existing = study.space, set(settings)
    complete = len(settings) == 2**space.width and list(settings) == sorted(settings)
    names = {setting: name for setting, name in space.names.items() if setting in existing}
    kept = replace(space, listed=None if complete else tuple(settings), names=names)
    if existing == set(space.settings.tolist()):
        return _reordered(study, lambda study: with_space(study, kept))
    return with_space(study, kept)


# Parameters


def rename_parameters(study: Study, names: Mapping[int, str]) -> Study:
    space = study.space
    new = {old: names.get(p, old).strip() for p, old in enumerate(space.parameters)}
    first_names = _first_names(space.first_names, new)
    return with_space(study, replace(space, parameters=tuple(new.values()), first_names=first_names))


def add_parameter(study: Study) -> Study:
    """A last parameter that no sentence minds. Grammars keep their names and speakers with it at 0."""
    space = study.space
    parameters = (*space.parameters, unused("parameter", space.width, space.parameters))
    listed = space.listed and tuple(2 * setting + bit for setting in space.listed for bit in (0, 1))
    names = {2 * setting: name for setting, name in space.names.items()}
    with at("space"):
        wider = replace(space, parameters=parameters, sentences=(), listed=listed, names=names)
    wider = replace(wider, sentences=_recoded(space, lambda codes: codes << 1 | 1 << 32))
    return with_space(study, wider, Renaming(grammar=lambda bits: bits + "0", mask=lambda mask: mask + "*"))


def reorder_parameters(study: Study, order: Sequence[int]) -> Study:
    return _reordered(study, lambda study: _with_parameters(study, study.space, order))


def remove_parameter(study: Study, parameter: int, value: int) -> Study:
    """Keep the grammars in which the parameter has this value. The others' speakers join their twins."""
    space = study.space
    if space.width == 1:
        raise StudyError("a space needs at least one parameter")
    bit = 1 << space.width - 1 - parameter

    def agrees(code: int) -> bool:
        return bool(code >> 32 & bit) or bool(code & bit) == value

    def agreeing(sentence: Sentence) -> Sentence:
        return sentence.with_masks(
            masks.pack([code for code in masks.unpack(sentence.masks).tolist() if agrees(code)])
        )

    half = replace(
        space,
        sentences=tuple(map(agreeing, space.sentences)),
        listed=space.listed and tuple(filter(agrees, space.listed)),
        names={setting: name for setting, name in space.names.items() if agrees(setting)},
    )

    def staying(reference: str) -> str:
        if not agrees(int(space.bits(space.grammar(reference)), 2)):
            raise Gone
        return reference

    study = renamed(study, Renaming(owner=staying, is_edit=True))
    return _with_parameters(study, half, [p for p in range(space.width) if p != parameter])


def _with_parameters(study: Study, space: Space, order: Sequence[int]) -> Study:
    def moved(codes: masks.Codes) -> masks.Codes:
        result = np.zeros_like(codes)
        for p in order:
            result = result << 1 | codes >> space.width - 1 - p & (1 | 1 << 32)
        return result

    def settings(old: Iterable[int]) -> tuple[int, ...]:
        return tuple(moved(np.array(list(old), dtype=np.int64)).tolist())

    def picked(mask: str) -> str:
        return "".join(mask[p] for p in order)

    def picked_mask(mask: str) -> str:
        if any(sign != "*" for p, sign in enumerate(mask) if p not in order):  # it would now match others
            raise Gone
        return picked(mask)

    new = replace(
        space,
        parameters=tuple(space.parameters[p] for p in order),
        sentences=_recoded(space, moved),
        listed=space.listed and settings(space.listed),
        names=dict(zip(settings(space.names), space.names.values(), strict=True)),
    )
    return with_space(study, new, Renaming(grammar=picked, mask=picked_mask))


def _recoded(space: Space, recode: Callable[[masks.Codes], masks.Codes]) -> tuple[Sentence, ...]:
    packed = masks.pack(recode(masks.unpack(b"".join(sentence.masks for sentence in space.sentences))))
    sentences, first = [], 0
    for text, old, *rest in space.sentences:
        sentences.append(Sentence(text, packed[first : first + len(old)], *rest))  # type: ignore[arg-type]
        first += len(old)
    return tuple(sentences)
