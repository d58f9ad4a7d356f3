"""Which grammars count as having learned a target."""

from typing import get_args

import numpy as np

from model.arrays import Bools, Ints
from model.errors import StudyError, unknown
from model.space import Space
from model.study.view import Success


def parsing_all(space: Space, sentences: Ints) -> Bools:
    """Which grammars have every one of these sentences."""
    languages = space.languages
    classes = np.unique(languages.classes[sentences])
    return np.asarray(np.bincount(languages.by_class[classes].indices, minlength=space.size) == len(classes))


def goal_of(space: Space, target: int, success: Success) -> Bools:
    """The target alone; or every grammar with its language; or every one whose language includes that."""
    if success not in get_args(Success):
        raise StudyError(unknown("kind of success", str(success), get_args(Success)))
    if success == "target":
        return np.asarray(np.arange(space.size) == target)
    languages = space.languages
    including = parsing_all(space, languages.of(target))
    if success == "supersets":
        return including
    return np.asarray(including & (languages.sizes == languages.sizes[target]))
