"""The errors that a user can cause. The command line shows each as one line, with no traceback."""


class LouvorError(Exception):
    """Something that the user can mend. The message says what."""

    exit_code = 1


class InputError(LouvorError):
    """A file, a corpus or a model could not be read."""


class UsageError(LouvorError):
    """The request itself is wrong, whatever the files hold."""

    exit_code = 2


def first_line(error: BaseException) -> str:
    """A library's error, cut to fit in a one-line message."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def missing_extra(what: str, extra: str, error: ModuleNotFoundError) -> UsageError:
    """The error for something that the install lacks, with the line that installs it."""
    return UsageError(f'{what} needs {error.name}; install it with: pip install "louvor[{extra}]"')
