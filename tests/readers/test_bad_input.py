import gzip
import io
import os
import sqlite3
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from louvor.errors import InputError
from louvor.songs.readers import SUFFIXES, limits, read_songs
from louvor.songs.screening import TOO_LONG, screen

WORDS = "Te louvo de manhã"


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def database(script):
    connection = sqlite3.connect(":memory:")
    connection.executescript(script)
    return connection.serialize()


BROKEN = {
    "a.mufl": (b"\xac\xed\x00\x05", "from Holyrics as JSON"),
    "a.pdf": (b"%PDF-1.7", "as text"),
    "pdf.txt": (b"%PDF-1.7", "PDF is not read"),
    "a.pro6": (b"<RVPresentationDocument/>", "from ProPresenter as text"),
    "a.pro": (b"\x0a\x02\x08\x01\x12\x03\x01", "from ProPresenter as text"),
    "Songs.db": (database("CREATE TABLE song (title)"), "EasyWorship"),
    "a.doc": (b"\xd0\xcf\x11\xe0", r"save it as Word"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0", "password"),
    "a.xlsx": (b"not a workbook", "damaged"),
    "a.docx": (zipped(other="x"), "lacks word/document.xml"),
    "a.parquet": (b"PAR1 cut short", "damaged"),
    "a.csv.gz": (gzip.compress(b"letra\n" * 99)[:-9], "damaged"),
    "a.sqlite": (b"not a database" * 20, "damaged"),
    "a.json": (b'[{"letra": ', "not valid JSON"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "a.xml": (b"<song><lyrics>", "not valid XML"),
    "entity.xml": (b'<!DOCTYPE song [<!ENTITY a "b">]><song><lyrics>&a;</lyrics></song>', "never expanded"),
    "binary.txt": (bytes(range(256)), "not text"),
    "empty.csv": (b"", "it is empty"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_named_with_its_cause_and_stops_nothing(name, save, tolerant, tmp_path):
    content, cause = BROKEN[name]
    path = save(name, content)
    save("zz.txt", WORDS)
    songs, (error,) = tolerant(tmp_path)
    assert [song.text for song in songs] == [WORDS]
    assert error.startswith(f"{path}: ") and cause in error and "\n" not in error
    with pytest.raises(InputError) as raised:
        list(read_songs([tmp_path]))
    assert str(raised.value) == error


def test_a_missing_path_and_a_folder_with_no_songs(tolerant, tmp_path):
    songs, errors = tolerant(tmp_path / "nada.txt", tmp_path)
    assert not songs and "No such file" in errors[0] and "holds no song files" in errors[1]


def test_a_folder_skips_what_is_plainly_not_a_song(save, tolerant, tmp_path):
    for name in ("b/Última.txt", "b/a.txt", "A.txt", ".hidden.txt", "~$lock.docx", "a.mp3"):
        save(name, WORDS)
    save("bible.sqlite", database("CREATE TABLE verse (text)"))
    save("Sl. 23", f"<song><lyrics> {WORDS}</lyrics></song>")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    skipped = []
    songs, errors = tolerant(tmp_path, on_skip=skipped.append)
    assert [song.id.partition("/")[2] for song in songs] == ["A.txt", "b/a.txt", "b/Última.txt", "Sl. 23"]
    assert not errors and skipped == [str(tmp_path / "a.mp3"), str(tmp_path / "bible.sqlite")]


def test_ids_are_unique_and_the_same_from_any_folder(save, tmp_path, monkeypatch):
    table = "letra\num\ndois\n"
    paths = [
        save("a/x.csv", table),
        save("b/x.csv", table),
        save("a/x.csv.gz", gzip.compress(table.encode())),
    ]
    ids = [song.id for song in read_songs(paths)]
    assert ids == ["a/x.csv#1", "a/x.csv#2", "b/x.csv#1", "b/x.csv#2", "x.csv.gz#1", "x.csv.gz#2"]
    monkeypatch.chdir(tmp_path / "a")
    assert [song.id for song in read_songs(["x.csv", "../b/x.csv", "./x.csv.gz"])] == ids


def test_a_broken_member_does_not_stop_its_zip(save, tolerant):
    songs, (error,) = tolerant(save("a.zip", zipped(**{"1.json": "{", "../2.txt": WORDS})))
    assert len(songs) == 1 and "a.zip/1.json: " in error


def test_names_in_a_zip_made_by_windows(read):
    data = zipped(**{"Can__o.txt": WORDS}).replace(b"Can__o", "Canção".encode("cp850"))
    assert read("a.zip", data)[0].title == "Canção"


def test_a_damaged_openlp_song_does_not_stop_the_library(save, tolerant):
    script = f"CREATE TABLE songs (id, title, lyrics); INSERT INTO songs VALUES (1, 'Um', '<s'), (2, 'Dois', '{WORDS}')"
    songs, (error,) = tolerant(save("songs.sqlite", database(script)))
    assert [song.title for song in songs] == ["Dois"] and "song 1 (Um)" in error


@pytest.mark.parametrize("name, size", [("a.txt", limits.LARGEST_SHEET), ("a.csv", limits.LARGEST_FILE)])
def test_a_file_past_its_limit_is_refused(save, name, size):
    path = save(name, WORDS * 100)
    os.truncate(path, size + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        list(read_songs([path]))


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "a.docx", "a.csv.gz"])
def test_an_archive_that_expands_too_far_is_refused(read, name, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", limits.MB)
    filler = b"a" * 3 * limits.MB
    with pytest.raises(InputError, match="expands past the limit"):
        read(name, gzip.compress(filler) if name.endswith("gz") else zipped(**{"a.csv": filler}))


def test_archives_nested_too_deep_are_refused(read):
    data = zipped(**{"a.txt": WORDS})
    for _ in range(limits.DEEPEST_ARCHIVE):
        assert read("a.zip", data)
        data = zipped(**{"a.zip": data})
    with pytest.raises(InputError, match="nested past the limit"):
        read("a.zip", data)


def test_a_stray_cell_in_the_far_corner_of_a_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["letra", WORDS])
        sheet.write("XFD1048576", "x")
    with pytest.raises(InputError, match="limit"):
        list(read_songs([tmp_path]))


def test_repeats_can_not_make_a_small_file_enormous(read):
    text = "{soc}\nTe louvo\n{eoc}\n" + "{soc}\n{chorus}\n{chorus}\n{eoc}\n" * 200
    assert screen(read("a.cho", text)[0].text)[1] == TOO_LONG


@given(st.sampled_from(SUFFIXES), st.binary(max_size=60) | st.text('{}[]<>":,;\n aletr01', max_size=60))
def test_any_bytes_give_songs_or_a_message(save, tolerant, suffix, content):
    path = save(f"a{suffix}", content)
    _, errors = tolerant(path)
    assert all(error.startswith(f"{path}: ") and "\n" not in error for error in errors)
