"""The three public sources of lyrics: where they are and how each is laid out."""

import csv
import hashlib
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from louvor.corpus.entry import Entry
from louvor.errors import InputError, first_line
from louvor.storage import read_json

Found = Iterator[tuple[Entry, str]]  # each song with the digest of its text as published

_SECULAR = (
    "https://raw.githubusercontent.com/wespatrocinio/music_genre_classification/"
    "a068a3850a3b1c760094570a1951cc9ab1f3b9cf/data/lyrics"
)
URLS = {
    "vagalume": "https://github.com/damarals/letras/archive/e97a759c25e1702788b816e5b5af817dda4af6bc.tar.gz",
    "bossa_nova": f"{_SECULAR}/bossa_nova.csv",
    "sertanejo": f"{_SECULAR}/sertanejo.csv",
    "salmos_e_hinos": "https://raw.githubusercontent.com/Vangl-dev/Cantai/"
    "671a2f05bcd822ded54641dbf43942c8c15f4c00/web/data/output/sh.json",
}

_PAGE = re.compile(r"- \d+ -")
_FOOTNOTE = re.compile(r"i [A-ZÀ-Ú]")
_DIRECTION = re.compile(r"[*→] (?:Estribilho|Para ser)|Só é cantado|\(“")
_CREDIT = re.compile(r"(?P<name>.+?) *\((?:(?P<year>\d{4})|S/D|c\.a\. [\d-]+)\)")
_CREDIT_PREFIX = re.compile(r"^.*\bpor |^Estrof.*: ")


def mirror_files(mirror: Path) -> dict[str, Path]:
    """The sources in a folder that holds each under the last part of its address."""
    files = {name: mirror / url.rpartition("/")[2] for name, url in URLS.items()}
    if missing := [path.name for path in files.values() if not path.is_file()]:
        raise InputError(f"the mirror {mirror} lacks {', '.join(missing)}")
    return files


def read_sources(files: Mapping[str, Path]) -> Found:
    """Every song of the sources, uncleaned. `files` gives a local path for each name in `URLS`."""
    readers: dict[str, Callable[[str, Path], Found]] = {"vagalume": _vagalume, "salmos_e_hinos": _hymnal}
    for name, path in files.items():
        try:
            yield from readers.get(name, _secular)(name, path)
        except (tarfile.TarError, EOFError, zlib.error, csv.Error, ValueError, KeyError) as error:
            raise InputError(
                f"{path} is not the {name} source, or is damaged: {first_line(error)}"
            ) from error


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def _vagalume(source: str, path: Path) -> Found:
    # Read as a stream: some member names are not valid on every file system.
    with tarfile.open(path, "r|gz", encoding="utf-8") as archive:
        for member in archive:
            if "/inst/txt/" in member.name and (file := archive.extractfile(member)):
                data = file.read()
                body = data.decode().partition('"1" "')[2].rstrip().removesuffix('"').replace('\\"', '"')
                title, author, text = (*body.split("\n", 2), "", "")[:3]
                key = PurePosixPath(member.name).name
                yield Entry(f"{source}:{key}", text, source, title.strip(), author.strip()), _digest(data)


def _secular(genre: str, path: Path) -> Found:
    with path.open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            yield Entry(f"secular:{genre}:{number}", row["lyric"], "secular"), _digest(row["lyric"].encode())


def _hymnal(source: str, path: Path) -> Found:
    for hymn in read_json(path)["hymns"]:
        if hymn["title"] != "COROS":  # many choruses in one entry
            text, author, year = _split_hymn(hymn["lyrics"])
            title = hymn["title"].removesuffix(" i")  # the footnote's sign
            entry = Entry(f"{source}:{hymn['number']}", text, source, title, author, year)
            entry.year_source = "hymnal credit" if year else None
            yield entry, _digest(hymn["lyrics"].encode())


def _split_hymn(page: str) -> tuple[str, str | None, int | None]:
    """A hymn's words, writer and year. The words end at the first credit; a footnote ends with its page."""
    lines: list[str] = []
    in_footnote = False
    for line in page.splitlines():
        in_footnote = bool(_FOOTNOTE.match(line)) or (in_footnote and not _PAGE.fullmatch(line))
        if in_footnote or _PAGE.fullmatch(line) or _DIRECTION.match(line):
            continue
        if credit := _CREDIT.match(line):
            name = _CREDIT_PREFIX.sub("", credit["name"])
            year = int(credit["year"]) if credit["year"] else None
            return "\n".join(lines), None if "nônim" in name else name, year
        lines.append(line.lstrip("*→ "))
    return "\n".join(lines), None, None
