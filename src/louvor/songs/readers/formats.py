"""Telling a file's format from its name and its first bytes."""

import re

from louvor.errors import InputError
from louvor.songs.readers.source import Source


def _each(table: dict[str, str]) -> dict[str, str]:
    return {f".{suffix}": value for suffixes, value in table.items() for suffix in suffixes.split()}


_BY_SUFFIX = _each(
    {
        "csv tsv tab": "delimited",
        "xlsx xlsm xls ods": "workbook",
        "json": "json",
        "jsonl ndjson": "jsonl",
        "parquet pq": "parquet",
        "cho crd chopro chordpro chord": "chordpro",
        "lrc": "lrc",
        "docx": "word",
        "pptx ppsx": "slides",
        "xml": "xml",
        "sqlite sqlite3 db": "openlp",
        "zip": "zip",
    }
)
_TEXT = {"", ".txt", ".text", ".cifra", ".pro"}
SUFFIXES = tuple(sorted({*_BY_SUFFIX, *_TEXT, ".gz"} - {""}))

PROPRESENTER = "ProPresenter files are not read; export the songs from ProPresenter as text (.txt)"
EASYWORSHIP = (
    "EasyWorship files are not read; import them into OpenLP and use its songs.sqlite, "
    "or export from there as OpenLyrics"
)
_PDF = "PDF is not read; export the lyrics as text (.txt) or Word (.docx), one song per file"
_HOLYRICS = "Holyrics' own .muf and .mufl files are not read; export the songs from Holyrics as JSON or TXT"
_ADVICE = _each(
    {
        "mufl muf": _HOLYRICS,
        "pro4 pro5 pro6 pro6x pro6plx probundle proplaylist": PROPRESENTER,
        "ews ewsx mb": EASYWORSHIP,
        "pdf": _PDF,
        "doc rtf odt pages": "this kind of document is not read; save it as Word (.docx) or text (.txt)",
        "ppt pps odp key": "this kind of presentation is not read; save it as PowerPoint (.pptx)",
        "numbers": "Numbers files are not read; export the table as Excel (.xlsx) or CSV",
        "usr": "SongSelect .usr files are not read; download the lyrics from SongSelect as text (.txt)",
        "osz oszl": "OpenLP service files are not read; use OpenLP's songs.sqlite, or export as OpenLyrics",
        "rar 7z tar tgz": "this kind of archive is not read; unpack it, or pack the songs as a zip",
    }
)
_ADVICE_BY_START = {
    b"%PDF-": _PDF,
    b"\xac\xed\x00\x05": _HOLYRICS,
    b"{\\rtf": _ADVICE[".rtf"],
    b"[File]": _ADVICE[".usr"],
}
_BY_START = {b"PAR1": "parquet", b"SQLite format 3\0": "openlp"}
_OFFICE_PARTS = {"xl/workbook.xml": "workbook", "word/document.xml": "word", "ppt/presentation.xml": "slides"}
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}

_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x12\x15-\x17]")
_MARKS = b"\xef\xbb\xbf\xff\xfe \t\r\n"
_XML = re.compile(rb"\A<(?:\?xml|!DOCTYPE song|song[\s>])")
_SIGNS = {
    "xml": _XML,
    "json": re.compile(rb'\A(?:\[\s*)?\{\s*"'),
    "chordpro": re.compile(rb"^\{(?:(?:title|t|artist|key) ?:|soc\b|start_of_)", re.M | re.I),
    "lrc": re.compile(rb"^\[(?:\d{1,3}:\d\d[.:\]]|ti:|ar:)", re.M),
}


def is_clutter(name: str) -> bool:
    """Whether a file is the system's own: hidden, an Office lock file, or a thumbnail cache."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def format_of(source: Source) -> str | None:
    """The format's name. None for what merely lies among the songs, such as a recording or a picture."""
    start, suffix = source.rewound().read(512), source.suffix
    advice = next((text for magic, text in _ADVICE_BY_START.items() if start.startswith(magic)), None)
    if advice := _ADVICE.get(suffix, advice):
        raise InputError(advice)
    known = _BY_SUFFIX.get(suffix)
    wanted = known or source.named or suffix in _TEXT
    if wanted and start.startswith(b"\x1f\x8b"):
        return "gzip"
    if not start and known not in {None, "chordpro", "lrc"}:
        raise InputError("it is empty")
    if suffix == ".db" and not start.startswith(b"SQLite"):
        if source.name.lower().endswith("songs.db"):  # EasyWorship 2009 keeps a Paradox table
            raise InputError(EASYWORSHIP)
        known = None
    text = start.replace(b"\0", b"").lstrip(_MARKS)
    if not wanted or (suffix == ".db" and not known and not source.named):
        return "xml" if _XML.match(text) and b"<song" in text else None  # OpenSong's "Sl. 23" has no suffix
    if known == "jsonl" and text.startswith(b"["):
        return "json"
    if start.startswith(b"PK\x03\x04") and known in {None, "delimited"}:
        return _zip_format(source)
    return known or _by_content(source, start, text)


def _zip_format(source: Source) -> str:
    import zipfile

    names = set(zipfile.ZipFile(source.rewound()).namelist())
    return next((kind for part, kind in _OFFICE_PARTS.items() if part in names), "zip")


def _by_content(source: Source, start: bytes, text: bytes) -> str | None:
    if kind := next((kind for magic, kind in _BY_START.items() if start.startswith(magic)), None):
        return kind
    if len(_CONTROL.findall(start)) > 2:
        if source.suffix == ".pro":  # ChordPro and ProPresenter 7 share this extension
            raise InputError(PROPRESENTER)
        if source.named or source.suffix:
            raise InputError("it is not text, nor any format that louvor reads")
        return None
    return next((kind for kind, sign in _SIGNS.items() if sign.search(text)), "text")
