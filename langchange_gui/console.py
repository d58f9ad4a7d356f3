"""How a command ends: its exit status, and the message for bad input."""

import errno
import os
import sys
from collections.abc import Callable

from model.errors import StudyError
from model.limits import OUT_OF_MEMORY

BAD_INPUT = 2
INTERRUPTED = 130


def exit_status(command: Callable[[], int]) -> int:
    """Run a command and return its status. Bad input is reported on standard error."""
    try:
        return command()
    except StudyError as error:
        print(f"langchange: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print(f"langchange: {OUT_OF_MEMORY}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # The reader, such as `head`, has seen enough. Python's last flush must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _is_closed_pipe(error: OSError) -> bool:
    # Windows says EINVAL, as it also does of a bad file name.
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
