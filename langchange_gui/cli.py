"""The `langchange` command. Only opening the window loads Qt."""

import argparse
import io
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import model
from langchange_gui.catalogue.commands import COMMANDS, command_report
from langchange_gui.console import exit_status
from langchange_gui.export.files import check_kind, save_report
from langchange_gui.export.style import FigureStyle
from langchange_gui.export.tables import table_pieces
from langchange_gui.reports import Report
from model import disk
from model.errors import StudyError, at, unknown
from model.study import edits, inputs
from model.study.assignments import parse_assignment, parse_varied
from model.study.files import OPENING, reading
from model.study.kinds import EXAMPLES, KIND, with_maturity_by_default
from model.study.links import MissingTable
from model.study.overrides import is_reading
from model.study.paths import keys_of
from model.work import finish

_STUDY = "a study file, or the name of a bundled example"
_EVERY_TARGET = ("learnability", "equivalents", "supersets", "overall")  # tables, unless one is asked for


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or else open the window, and return the exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    return exit_status(lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        _command(_command_parser(arguments[0]).parse_args(_with_signs(arguments[1:])), arguments[0])
        return 0
    return run_window(arguments)


def _with_signs(arguments: Sequence[str]) -> list[str]:
    """A condition such as -V2 is joined to its option, or argparse would take it for another option."""
    joined: list[str] = []
    for argument in arguments:
        is_signed = argument.startswith("-") and not argument.startswith("--")
        if is_signed and joined and joined[-1] in ("--observe", "--target"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def run_window(arguments: Sequence[str]) -> int:
    """Show the study that the arguments name until the window is closed. A bad one raises StudyError."""
    options = _window_parser().parse_args(arguments)
    file = Path(options.study) if options.study and Path(options.study).is_file() else None
    is_table = file is not None and file.suffix.lower() != ".toml"
    if is_table and options.set:
        raise StudyError(
            "is a table, and --set needs a study; the preview lets you correct the reading", file=file
        )
    # First, so that a change made while the study is read still counts as one.
    as_read = disk.contents(file) if file and not is_table else b""
    try:
        study = _study(options) if (options.study or options.set) and not is_table else None
    except MissingTable:
        if options.set:
            raise
        study = None  # the window offers to find it
    from langchange_gui.window.application import open_window

    return open_window(study, file, as_read, changed=bool(options.set))


def _add_overrides(parser: argparse.ArgumentParser) -> None:
    help_text = "change a setting, as in learner.examples=64; may be repeated"
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE", help=help_text)


def _window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  langchange {name:<14}{command.help}" for name, command in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "langchange",
        description="Open the Langchange window.",
        epilog=f"commands, which print CSV and need no display:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("study", nargs="?", metavar="STUDY", help=_STUDY)
    parser.add_argument("--version", action="version", version=f"Langchange {version('langchange-gui')}")
    _add_overrides(parser)
    return parser


def _command_parser(name: str) -> argparse.ArgumentParser:
    command = COMMANDS[name]
    parser = argparse.ArgumentParser(f"langchange {name}", description=f"Print {command.help}.")
    if name != "replicate":
        parser.add_argument("study", metavar="STUDY", help=_STUDY)
        parser.add_argument("--scenario", metavar="NAME", help="one of the study's scenarios, in its place")
        _add_overrides(parser)
    tables = list(command.tables)
    parser.add_argument("--table", choices=tables, default=tables[0], help=f"default: {tables[0]}")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write .csv, .png, .svg or .pdf instead")
    if name in ("learnability", "learners"):
        parser.add_argument("--target", metavar="GRAMMAR", help="only this target")
    if name == "sweep":
        values = "values, or a range LOW:HIGH:STEPS[:log]; may be repeated"
        parser.add_argument("--vary", action="append", default=[], metavar="PATH=V1,V2,...", help=values)
        parser.add_argument("--name", help="a sweep saved in the study; by default, the one on show")
    if name == "explain":
        amend = "for edits, fits and refits: amend only this sentence; may be repeated"
        parser.add_argument("--amend", action="append", metavar="SENTENCE", help=amend)
    if name == "fit":
        parser.add_argument("--against", action="append", default=[], metavar="STUDY", help="a rival theory")
    if name == "explain":
        _add_outcome(parser)
    figure = parser.add_argument_group("figures")
    for key in ("width", "height", "font_size", "dpi"):
        field = FigureStyle.model_fields[key]
        flag = "--" + key.replace("_", "-")
        figure.add_argument(
            flag, type=float, default=field.default, help=f"{field.title}; default {field.default:g}"
        )
    figure.add_argument("--greyscale", action="store_true", help="greys and distinct dashes")
    return parser


def _add_outcome(parser: argparse.ArgumentParser) -> None:
    usual = "By default: what the study's goal is about, what its data observe, or else the last parameter."
    outcome = parser.add_argument_group("the share to explain", usual)
    outcome.add_argument("--observe", metavar="CONDITION", help="speakers: a grammar, a mask or a condition")
    outcome.add_argument("--count", action="append", metavar="SENTENCE", help="or sentences; may be repeated")
    outcome.add_argument("--among", action="append", metavar="SENTENCE", help="their rivals; by default, all")


def _outcome(options: argparse.Namespace) -> dict[str, object]:
    """What `explain` was asked to observe, as a study would say it. Empty if it was not asked."""
    counted, rivals = options.count or [], options.among or []
    if rivals and not counted:
        raise StudyError("--among needs the sentences to count, given by --count")
    asked: dict[str, object] = {} if options.observe is None else {"speakers": options.observe}
    if counted:
        asked["sentences"] = list(dict.fromkeys(counted))
    if rivals:
        asked["among"] = list(dict.fromkeys([*counted, *rivals]))
    return asked


def _study(options: argparse.Namespace) -> model.Study:
    source = options.study or OPENING
    with at(file=f"{source}, with --set"):
        changes = {text: parse_assignment(text) for text in options.set}
    # How to read the study's own tables must be known before they are read.
    other_files = {keys[0] for keys, _ in changes.values() if keys[1:] == ("file",)}
    how = {keys: value for keys, value in changes.values() if is_reading(keys) and keys[0] not in other_files}
    if "against" in options and Path(source).suffix.lower() not in ("", ".toml"):
        # A bare table, for logistic curves.
        study = model.with_settings(edits.blank(), [("history.file", source), *how.items()])
    else:
        study = finish(reading(source, how))
    if (scenario := getattr(options, "scenario", None)) is not None:
        with at(file=source):
            study = model.scenario(study, scenario)
    with at(file=f"{source}, with --set"):
        rest = [parse_assignment(text, study) for text in options.set if changes[text][0] not in how]
        return model.with_settings(study, rest, Path(source).parent)


def _command(options: argparse.Namespace, name: str) -> None:
    if options.output:
        check_kind(options.output)
    style = FigureStyle.checked(
        {key: value for key, value in vars(options).items() if key in FigureStyle.model_fields}
    )
    if "study" not in options:
        vars(options).update(study=None, set=[])
    study = _study(options)
    with at(file=options.study):
        study = _asked(study, options)
    if options.output:
        own = Path(options.study) if options.study else None
        reads = inputs.files_read(study, own)
        inputs.check_export(options.output, reads)  # before the work, which may be long
    else:
        reads = ()
    with at(file=options.study):
        report = finish(command_report(study, name, options.table))
    _deliver(replace(report, inputs=reads), options.output, style)


def _asked(study: model.Study, options: argparse.Namespace) -> model.Study:
    """The study with a command's own options written into it."""
    changes: list[tuple[str, object]] = []
    if "target" in options and (options.target or options.table in _EVERY_TARGET):
        changes += [
            ("view.learner.target", options.target),
            ("view.learner.only_target", bool(options.target)),
        ]
    if "observe" in options and (outcome := _outcome(options)):
        changes.append(("history.goal.observe", outcome))
    if getattr(options, "against", None):
        changes.append(("history.rivals", [*study.history.rivals, *options.against]))
    if getattr(options, "amend", None):
        changes.append(("view.amend", options.amend))
    if getattr(options, "name", None):
        if options.name not in study.sweeps:
            raise StudyError(unknown("sweep", options.name, study.sweeps))
        changes.append(("view.sweep", options.name))
    if getattr(options, "vary", None):
        vary = [parse_varied(study, text) for text in options.vary]
        given = dict(parse_assignment(text) for text in options.set).get(EXAMPLES)
        if type(given) is int and any(keys_of(each.path) == KIND for each in vary):
            study = with_maturity_by_default(study, given)  # or else each kind would bring its own
        changes += [("sweeps", {"asked": {"vary": vary}}), ("view.sweep", "asked")]
    return model.with_settings(study, changes)


def _deliver(report: Report, output: Path | None, style: FigureStyle) -> None:
    for caution in report.cautions:
        print(f"langchange: warning: {caution.message}", file=sys.stderr)
    if report.summary and report.announced:
        print(f"langchange: {report.summary}", file=sys.stderr)
    if output:
        save_report(report, output, style)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.writelines(table_pieces(report.table))
    sys.stdout.flush()
