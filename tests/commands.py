import csv
import io

from langchange_gui.cli import main


def table(capsys, *arguments):
    """What a command prints, as a dictionary for each row."""
    status = main(list(map(str, arguments)))
    printed = capsys.readouterr()
    assert status == 0, printed.err
    return list(csv.DictReader(io.StringIO(printed.out)))
