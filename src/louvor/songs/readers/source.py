"""An open input, wherever it came from, and the reading that it is part of."""

import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from louvor.errors import InputError
from louvor.songs.printable import printable
from louvor.songs.readers.encoding import encoding_of
from louvor.songs.readers.limits import LARGEST_SHEET, Allowance, check_size
from louvor.songs.song import Song


class FileError(InputError):
    """An error whose message already names its file."""


@dataclass
class Reading:
    """What the caller asked for. `read_songs` describes the fields."""

    columns: Mapping[str, str] = field(default_factory=dict)
    need_text: bool = True
    on_error: Callable[[InputError], object] | None = None
    on_skip: Callable[[str], object] | None = None
    exclude: Callable[[Path], bool] | None = None
    failures: int = 0

    def fail(self, where: str, cause: object) -> None:
        """Report that something could not be read. This returns only if the caller wants to go on."""
        error = FileError(f"{printable(where)}: {printable(str(cause))}")
        if self.on_error is None:
            raise error
        self.failures += 1
        self.on_error(error)

    def skip(self, where: str) -> None:
        """Report that something was passed over because it holds no songs."""
        if self.on_skip:
            self.on_skip(printable(where))


@dataclass
class Source:
    """A seekable file. `where` names it in messages; `name` is shorter, and gives ids and the format."""

    file: IO[bytes]
    name: str
    where: str
    reading: Reading
    size: int
    allowance: Allowance
    path: Path | None = None  # only for a file that lies on disk as it is
    named: bool = True  # by the user, and not just found in a folder or an archive
    depth: int = 0

    @property
    def base(self) -> str:
        """The file's own name, without its folder or a last `.gz`."""
        return self.name.rpartition("/")[2].removesuffix(".gz").removesuffix(".GZ")

    @property
    def suffix(self) -> str:
        """The extension, in lower case."""
        _, dot, suffix = self.base.rpartition(".")
        return dot + suffix.lower() if dot else ""

    def rewound(self) -> IO[bytes]:
        """The file, at its start."""
        self.file.seek(0)
        return self.file

    def data(self, limit: int = LARGEST_SHEET) -> bytes:
        """All the bytes."""
        check_size(self.size, limit)
        return self.rewound().read()

    def text(self, limit: int = LARGEST_SHEET) -> str:
        """All the text, with plain line ends."""
        text = self.data(limit).decode(encoding_of(self.rewound()))
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """The lines as they are, one at a time."""
        encoding = encoding_of(self.rewound())
        stream = io.TextIOWrapper(self.rewound(), encoding, newline="")
        try:
            while line := stream.readline(LARGEST_SHEET + 1):
                check_size(len(line), LARGEST_SHEET, "a line")
                yield line.lstrip("\ufeff")
        finally:
            if not self.file.closed:
                stream.detach()  # or it would close the file

    def song(
        self,
        text: str,
        title: str | None = None,
        author: str | None = None,
        year: int | None = None,
        number: int | None = None,
    ) -> Song:
        """The song that this file holds, or the `number`th of several."""
        title, author = (printable(value or "") or None for value in (title, author))
        return Song(self.name if number is None else f"{self.name}#{number}", text, title, author, year)

    def fail(self, cause: object) -> None:
        """Report a part of this file that could not be read."""
        self.reading.fail(self.where, cause)

    def reject(self, cause: str) -> None:
        """Report a sound file that holds no songs: an error only if the user asked for that very file."""
        if self.named:
            raise InputError(cause)
        self.reading.skip(self.where)
