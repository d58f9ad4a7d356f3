"""A goal that suits a study, and the settings by which a goal can be reached."""

from itertools import islice

from model import observables
from model.analyses.effects.backward import is_exact
from model.analyses.effects.differences import QUICK_RUN, operations_of_run
from model.analyses.effects.ranking import sentence_effects
from model.analyses.effects.tipping import HALF
from model.errors import StudyError
from model.history import goals
from model.population import evolve
from model.settings.traits import Flag
from model.study import Study, with_setting, with_settings
from model.study.history import Goal
from model.study.numeric import live_settings
from model.study.paths import Setting, keys_of
from model.work import Progress, Work, staged

_SENTENCES = 5  # of those with most effect
# How many settings are tried, and the stride through their values:
_QUICKLY = (50, 10)
_SLOWLY = (12, 45)


def is_stated(study: Study) -> bool:
    """Whether the study has a goal of its own. Choosing the outcome alone does not state one."""
    goal = study.history.goal
    return goal != Goal(observe=goal.observe) or study.view.what_if.default_goal


def stating(study: Study, goal: Goal) -> Study:
    """The study with this goal for its own outcome, even if it happens to be the default goal."""
    observe = study.history.goal.observe
    study = with_setting(study, "history.goal", goal.model_copy(update={"observe": observe}))
    return study if is_stated(study) else with_setting(study, "view.what_if.default_goal", True)


def with_proposed_goal(study: Study) -> Work[Study]:
    """To take the last generation's outcome across one half, by a setting that can, if one is found."""
    run = yield from staged(evolve(study), 0, 0.1)
    share = observables.measured(run, goals.observed(study))[-1]
    wanted = {"side": "under" if share > HALF else "over", "share": HALF, "generation": len(run.shares) - 1}
    study = with_settings(study, [(f"history.goal.{key}", value) for key, value in wanted.items()])
    paths = yield from staged(able_settings(study, 1), 0.1, 1)
    return with_setting(study, "history.goal.setting", paths[0]) if paths else study


def able_settings(study: Study, most: int) -> Work[list[str]]:
    """The paths of some settings that can each reach the goal. Only the likeliest are tried, and roughly."""
    goal = study.history.goal
    study = with_setting(study, "population.generations", goal.generation)
    count, every = _QUICKLY if operations_of_run(study) < QUICK_RUN else _SLOWLY
    paths = (yield from staged(_likeliest(study), 0, 0.1))[:count]
    found: list[str] = []
    for done, path in enumerate(paths):
        try:
            values = goals.scanned_values(goals.searched(study, path), every)
            if keys_of(path)[0] == "space":  # a weight of 0 removes its sentence, and may work alone
                values = [value for value in values if value]
            for value in values:
                yield Progress(0.1 + 0.9 * done / len(paths))
                if goal.is_met_by(goals.share_at(study, path, value)):
                    found.append(path)
                    break
        except StudyError:  # as when an event replaces the setting
            continue
        if len(found) == most:
            break
    return found


def _likeliest(study: Study) -> Work[list[str]]:
    """What the study itself puts forward, then the sentences that matter most, and then the rest."""
    live = [each for each in live_settings(study) if _is_searchable(each)]
    contact = study.input.contact
    first = [each.path for each in live if each.keys[0] == "rates"]
    if contact.share or contact.mix:
        first.append("input.contact.share")
    sentences = [each for each in live if each.keys[0] == "space"]
    if is_exact(study):
        try:
            effects = yield from sentence_effects(study, goals.observed(study))
            ranked = (effects.lever(k).setting for k in effects.ranking.tolist())
            sentences = list(islice(filter(_is_searchable, ranked), _SENTENCES))
        except StudyError:  # they are then tried in their own order
            pass
    others = sorted((each for each in live if each.keys[0] != "space"), key=_lateness)
    rest = [each.path for each in (*sentences[:_SENTENCES], *others)]
    return list(dict.fromkeys([*first, *rest]))


def _is_searchable(setting: Setting) -> bool:
    """A search would put a number in the place of a formula."""
    is_formula = isinstance(setting.value, str) and bool(setting.range and setting.range.admits_formulas)
    return not is_formula and not setting.declaration.has(Flag.SAMPLING) and setting.keys != ("seed",)


def _lateness(setting: Setting) -> tuple[bool, bool]:
    """The entries of a table may be many, so they come after single settings, and those of a mix last."""
    if len(setting.levels) < 2:
        return False, False
    holder = setting.levels[-2].declaration
    return holder.has(Flag.MIX), holder.form == "table"
