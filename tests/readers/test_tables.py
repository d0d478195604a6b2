import csv
import datetime
import decimal
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from louvor.errors import InputError
from louvor.songs.columns import find_column, value_of
from louvor.songs.readers import read_songs
from louvor.songs.readers.tables import read_table
from louvor.songs.years import parse_year


@pytest.mark.parametrize(
    "cell",
    [1998, 1998.0, " 1998 ", "1998.0", "1998,0", "1.998", "12/03/1998", "3/25/1998 10:00", "1998-03", "03/1998",
     "1998-03-12T10:00:00Z", "19980312", "12 de março de 1998", "March 12, 1998", datetime.date(1998, 3, 12)],
)  # fmt: skip
def test_years(cell):
    assert parse_year(cell) == 1998


@pytest.mark.parametrize(
    "cell",
    [None, 0, 98, 35866, "12/03/98", "anos 1990", "1990s", "1998-2001", "1998/99", "c. 1998", True],
)
def test_years_are_never_guessed(cell):
    assert parse_year(cell) is None


def test_an_unreadable_year_and_a_date_column_are_kept(read):
    odd, good = read("a.csv", "ano,letra\nanos 90,a\n1998,b\n")
    assert (odd.year, odd.extra["ano"], good.year, "ano" in good.extra) == (None, "anos 90", 1998, False)
    (dated,) = read("b.csv", "data,letra\n12/03/1998,a\n")
    assert (dated.year, dated.extra["data"]) == (1998, "12/03/1998")


@pytest.mark.parametrize("name", ["Classificação", "CLASSIFICACAO", " classificac\u0327a\u0303o ", "Label"])
def test_columns_are_found_however_they_are_typed(name):
    assert find_column(["x", name], "label") == name


def test_a_byte_order_mark_does_not_hide_the_first_column(read):
    assert read("a.csv", "\ufeffid,letra\n007,Te louvo\n")[0].id == "007"


def test_title_rows_empty_rows_and_a_repeated_header(read):
    songs = read(
        "a.csv", "sep=;\nLetras, da igreja;;\n\nMúsica;Letra;\nA;um, dois;\n;;\nMúsica;Letra;\nB;;\n"
    )
    assert [(song.id, song.title, song.text) for song in songs] == [
        ("a.csv#1", "A", "um, dois"),
        ("a.csv#2", "B", ""),
    ]


def test_one_column_of_lyrics_with_commas(read):
    assert [song.text for song in read("a.csv", "letra\nSanto, santo\nDigno és\n")] == [
        "Santo, santo",
        "Digno és",
    ]


def test_accents_that_first_appear_far_into_a_cp1252_file(read):
    text = "id,letra\n" + "1,sem acento nenhum\n" * 9000 + "2,“Coração”\n"
    assert read("a.csv", text.encode("cp1252"))[-1].text == "“Coração”"


def test_mixed_encodings_are_not_read_as_gibberish(read):
    with pytest.raises(InputError, match="mixes UTF-8"):
        read("a.csv", "letra\ncoração\n".encode() + "canção\n".encode("cp1252"))


def test_two_columns_of_lyrics_need_the_option(read):
    table = "letra,texto,corpo\num,dois,três\n"
    with pytest.raises(InputError, match="--text-column"):
        read("a.csv", table)
    assert read("a.csv", table, columns={"text": "TEXTO"})[0].text == "dois"
    (song,) = read("a.csv", table, columns={"text": "corpo"})
    assert song.extra == {"input_letra": "um", "input_texto": "dois", "text": "três"}
    with pytest.raises(InputError, match="no column 'nada'"):
        read("a.csv", table, columns={"text": "nada"})


def test_a_chosen_label_column_wins(read):
    (song,) = read("a.csv", "letra,label,voto\nx,0,1\n", columns={"label": "voto"})
    assert (value_of(song, "label"), song.extra["input_label"]) == ("1", "0")


def test_lyrics_may_be_optional(read):
    with pytest.raises(InputError, match=r"no column of lyrics \(it has: ano, autor\)"):
        read("a.csv", "ano,autor\n1990,Grupo A\n")
    assert read("a.csv", "ano,autor\n1990,Grupo A\n", need_text=False)[0].year == 1990


def test_a_bad_row_is_named_and_the_others_are_read(save, tolerant):
    songs, errors = tolerant(
        save("a.csv", "id,letra\n1,um\n2,dois, três\n3,quatro\n"),
        save("b.jsonl", '{"id":4,"letra":"a"}\n{"id":\n7\n{"id":5.0}\n{"id":6,"letra":null,"x":NaN}\n'),
    )
    assert [song.id for song in songs] == ["1", "3", "4", "5", "6"]
    assert ["a.csv: line 3" in errors[0], "b.jsonl: line 2" in errors[1], "line 3" in errors[2]] == [True] * 3
    assert songs[-1].extra["x"] is None


def test_an_open_quote_does_not_swallow_rows_in_silence(save, tolerant):
    songs, (error,) = tolerant(save("a.csv", 'id,letra\n1,um\n2,"dois\n3,três\n4,"quatro"\n'))
    assert len(songs) == 1 and "line 3 has a quote" in error


def test_half_an_emoji_can_be_written_again(read):
    assert read("a.json", '{"title": "a\\ud83d", "lyrics": "b"}')[0].title == "a?"


def test_every_sheet_of_songs_is_read(tmp_path):
    path, skipped = tmp_path / "a.xlsx", []
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Avisos").write_row(0, 0, ["Escala", "Domingo"])
        book.add_worksheet("Vazia")
        for name in ("Hinos", "Corinhos"):
            sheet = book.add_worksheet(name)
            sheet.write_row(1, 1, ["Autor", "Id", "Ano", "Letra"])
            sheet.merge_range(2, 1, 3, 1, name)
            sheet.write_row(2, 2, [1, 1998, "um"])
            sheet.write(3, 3, datetime.date(2001, 3, 12), book.add_format({"num_format": "dd/mm/yyyy"}))
    songs = list(read_songs([path], on_skip=skipped.append))
    assert [(song.id, song.author, song.year) for song in songs] == [
        ("1", "Hinos", 1998),
        ("a.xlsx#2", "Hinos", 2001),
        ("1", "Corinhos", 1998),
        ("a.xlsx#4", "Corinhos", 2001),
    ]
    assert skipped == [f"{path} (sheet Avisos)"]


def test_parquet_types_become_plain_values(tmp_path):
    columns = {
        "lyrics": pa.array(["um"], pa.large_string()),
        "artist": pa.array(["Grupo A"]).dictionary_encode(),
        "year": pa.array([float("nan")]),
        "when": pa.array([datetime.datetime(2001, 3, 12)], pa.timestamp("ns")),
        "price": pa.array([decimal.Decimal("1.5")]),
        "tags": pa.array([["a", "b"]]),
        "nothing": pa.nulls(1),
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    (song,) = read_songs([tmp_path / "a.parquet"])
    assert (song.text, song.author, song.year) == ("um", "Grupo A", None)
    assert json.loads(json.dumps(song.extra)) == {
        "lyrics": "um", "when": "2001-03-12T00:00:00", "price": 1.5, "tags": ["a", "b"], "nothing": None,
    }  # fmt: skip


def test_a_built_corpus_is_read_once(sample_corpus):
    ids = [song.id for song in read_songs([sample_corpus])]
    assert ids == pq.read_table(sample_corpus / "all" / "train.parquet")["id"].to_pylist()


def test_a_table_that_is_not_of_songs(save):
    path = save("a.csv", "Votos de março\nid;annotator 1;annotator 2\nx;1;\n")
    assert list(read_table(path, ["id", "label"])) == [{"id": "x", "annotator 1": "1", "annotator 2": None}]


@given(
    st.lists(st.text('aãé ,;"\t|\n', max_size=20).map(lambda text: f"ó{text}"), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_separator_and_encoding(read, texts, separator, encoding):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("título", "letra"), *(("x", text) for text in texts)])
    assert [song.text for song in read("a.csv", table.getvalue().encode(encoding))] == texts
