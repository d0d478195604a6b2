import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from louvor.errors import UsageError
from louvor.inference.prediction import Prediction
from louvor.results.rows import FIELDS, row_of
from louvor.results.summary import Summary
from louvor.results.wording import COLUMNS, default_lang, note_text
from louvor.results.writers import write_rows
from louvor.songs.columns import role_of, value_of
from louvor.songs.labels import parse_label, parse_theme
from louvor.songs.readers import read_songs
from louvor.songs.readers.tables import read_table
from louvor.songs.song import Song

EXTRA = {"Letra": "- Te louvo\r\nSim; sim", "Classificação": "0", "Label": "x", "tema": "Páscoa", "ano": "?"}
SONG = Song("007", EXTRA["Letra"], "=1+1", "Ação", 1998, EXTRA)
ROW = row_of(SONG, Prediction("worship", 0.93, "praise", False))


def test_a_clashing_input_column_is_kept_under_another_name():
    assert tuple(ROW)[: len(FIELDS)] == FIELDS
    assert (ROW["label"], ROW["input_Label"], ROW["Classificação"]) == ("worship", "x", "0")
    again = row_of(Song("", "", extra={"note": 1, "input_note": 2}), Prediction(note="empty"))
    assert (again["note"], again["input_input_note"], again["input_note"]) == ("empty", 1, 2)


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "json"])
def test_a_result_reads_back_with_the_same_values_and_roles(tmp_path, suffix, lang):
    path = tmp_path / f"r.{suffix}"
    write_rows([ROW], path, lang=lang)
    (song,) = read_songs([path])
    assert (song.id, song.title, song.author, song.year, song.text) == (
        "007",
        "=1+1",
        "Ação",
        1998,
        SONG.text,
    )
    assert (parse_label(value_of(song, "label")), parse_theme(value_of(song, "theme"))) == (1, "praise")
    assert (value_of(song, "p_worship"), value_of(song, "unsure")) == (0.93, False)
    assert set(EXTRA.values()) <= set(song.extra.values())


def test_each_portuguese_heading_has_its_columns_role():
    assert [role_of(COLUMNS[name]) for name in FIELDS] == list(FIELDS)


def test_a_csv_file_is_for_excel_and_standard_output_for_programs(tmp_path, capsys):
    rows = [{"title": "=Ação", "p_worship": 0.93, "n": -1}]
    write_rows(rows, tmp_path / "r.csv", lang="pt")
    assert (tmp_path / "r.csv").read_bytes() == "\ufefftitle;p_worship;n\r\n'=Ação;0,93;-1\r\n".encode()
    write_rows(rows, None, "csv")
    assert capsys.readouterr().out == "title,p_worship,n\n'=Ação,0.93,-1\n"


def test_xlsx_holds_no_formula_or_link(tmp_path):
    write_rows(
        [{"=a": "=1+1", "b": "{=1}", "c": "http://127.0.0.1/", "d": "<r></r></is><f>1</f><r></r>"}],
        tmp_path / "r.xlsx",
    )
    sheet = zipfile.ZipFile(tmp_path / "r.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"=1+1" in sheet and b"<f>" not in sheet and b"hyperlink" not in sheet


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_later_rows_may_bring_new_columns(tmp_path, suffix):
    write_rows(iter([{"id": "a"}, {"x": "b", "id": "c"}]), tmp_path / f"r.{suffix}")
    assert list(read_table(tmp_path / f"r.{suffix}", ["id"])) == [
        {"id": "a", "x": None},
        {"id": "c", "x": "b"},
    ]


@settings(max_examples=40)
@given(
    st.text("'=+-@1,;\"\t\r\n ç<r>_\x01\u2028", min_size=1, max_size=12),
    st.sampled_from(["csv", "xlsx", "jsonl"]),
)
def test_any_text_comes_back_unchanged(tmp_path, text, suffix):
    rows = [{"id": "a", "text": f"{text}x"}]
    write_rows(rows, tmp_path / f"r.{suffix}")
    assert list(read_table(tmp_path / f"r.{suffix}", ["id", "text"])) == rows


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "txt"])
def test_an_interrupted_run_leaves_the_old_file_whole(tmp_path, suffix):
    def rows():
        yield ROW
        raise KeyboardInterrupt

    path = tmp_path / f"r.{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_rows(rows(), path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name, format", [("r.pdf", None), (None, "xlsx"), ("r.xlsx", "csv")])
def test_a_format_that_can_not_be_meant(tmp_path, name, format):
    with pytest.raises(UsageError):
        write_rows([ROW], name and tmp_path / name, format)


def test_one_row_is_one_line_that_a_terminal_does_not_obey(capsys):
    row = {"title": "a\x1b[2Jb\nc\u2028d"}
    write_rows([row], None, "table")
    assert capsys.readouterr().out.splitlines()[2:] == ["a[2Jb c d"]
    write_rows([row], None, "jsonl")
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [row]


def test_summary_shares_are_of_the_judged_songs():
    summary = Summary()
    for prediction in [Prediction("worship", 0.9, "praise", False)] * 3 + [
        Prediction("not_worship", 0.4, "teaching", True),
        Prediction(note="not Portuguese (Spanish)"),
    ]:
        summary.add(prediction)
    assert (summary.share, summary.unsure, summary.skipped) == (0.75, 1, 1)
    assert " ".join(summary.text("pt").split()) == (
        "Músicas avaliadas: 4 de 5 Adoração 3 75% louvor 3 75% Não Adoração 1 25% ensino 1 25% "
        "Incertas: 1 Não avaliadas: 1 não está em português (espanhol): 1"
    )
    assert Summary().share is None and note_text("chords only", "en") == "chords only"


@pytest.mark.parametrize("value, lang", [("pt_BR.UTF-8", "pt"), ("pt_PT", "pt"), ("C.UTF-8", "en")])
def test_language_follows_the_locale(monkeypatch, value, lang):
    monkeypatch.setenv("LC_ALL", value)
    assert default_lang() == lang
