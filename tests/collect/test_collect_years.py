"""Filling in missing years."""

import csv

import pytest

from louvor.corpus.store import load_all
from louvor.songs.readers import read_songs


@pytest.fixture
def table(tmp_path):
    def write(*rows, header=("Título", "Artista", "Ano")):
        with (tmp_path / "songs.csv").open("w", encoding="cp1252", newline="") as file:
            csv.writer(file, delimiter=";").writerows([header, *rows])
        return tmp_path / "songs.csv"

    return write


def test_rows_columns_and_known_years_stay(collect, services, table):
    for title in ("Raiz", "Berço", "Diploma"):
        services.record(title, "1988-04-02")
    path = table(
        ("raiz (ao vivo)", "GRUPO A", "", "G", "", "uma letra"),
        ("Berço", "Grupo A", "2014", "D", "encarte", ""),
        ("Diploma", "Grupo A", "anos 90", "", "", ""),
        ("Raiz", "", "", "E", "", ""),
        header=("Título", "Artista", "Ano", "Tom", "Fonte do ano", "Letra"),
    )
    rows = collect("years", path).rows
    assert [(row["title"], row["year"], row["year_source"], row["Tom"]) for row in rows] == [
        ("raiz (ao vivo)", 1988, "https://musicbrainz.org/recording/r0", "G"),
        ("Berço", 2014, "encarte", "D"),
        ("Diploma", "anos 90", None, None),
        ("Raiz", None, None, "E"),
    ]
    assert (rows[0]["Letra"], rows[3]["year_note"]) == ("uma letra", "needs a title and an author")
    assert len(services.requests) == 1


@pytest.mark.parametrize("unknown", ["NA", "#N/D", "?", "s/d"])
def test_a_mark_for_unknown_is_a_missing_year(collect, services, table, unknown):
    services.record("Raiz", "1985")
    path = table(("Raiz", "Grupo A", unknown), header=("título", "artista", "quando"))
    (row,) = collect("years", path, "--year-column", "quando").rows
    assert row["year"] == 1985
    assert unknown not in row.values()


@pytest.mark.parametrize("together", [True, False])
def test_doubtful_matches_stay_empty(collect, services, table, together):
    services.record("Salmo 23", "1980")
    services.record("Raiz funda", "1980")
    services.record("Berço", "1980", artist="Grupo A Kids")
    services.record("Travessia", "1980")
    services.record("Travessia", "1960", who="another")
    services.record("Intro", "1980")
    services.record("Diploma", "0000")
    services.record("Caminho (Parte 2)", "1980")
    titles = ["Salmo 24", "Raiz", "Berço", "Travessia", "Intro", "Diploma", "Caminho"]
    for group in [titles] if together else [[title] for title in titles]:
        rows = collect("years", table(*((title, "Grupo A", "") for title in group))).rows
        assert [(row["year"], bool(row["year_note"])) for row in rows] == [(None, True)] * len(group)


def test_many_songs_of_an_artist_cost_a_request_a_page(collect, services, table):
    for number in range(150):
        services.record(f"Canto {number}", str(1890 + number % 100))
    result = collect("years", table(*((f"Canto {number}", "Grupo A", "") for number in range(150))))
    assert result.years == {f"Canto {number}": 1890 + number % 100 for number in range(150)}
    assert len(services.requests) == 2


def test_a_listing_with_gaps_is_not_trusted(collect, services, table):
    services.record("Raiz (Ao Vivo)", "2010")
    services.record("Raiz", "1985")
    pages = [(200, {"count": 2, "recordings": services.recordings[:1]})] * 2
    services.fail("/musicbrainz", *pages)
    assert collect("years", table(("Raiz", "Grupo A", ""), ("Berço", "Grupo A", ""))).years["Raiz"] == 1985


@pytest.mark.parametrize("title", ['Raiz" OR artist:"Grupo B', "Quem? (Eu!) a/b \\", "Fé & paz #1 + 100%"])
def test_titles_are_escaped(collect, services, table, title):
    services.record(title, "1991")
    assert collect("years", table((title, "Grupo A", ""))).years == {title: 1991}


def test_its_own_output_can_be_filled_again(collect, services, table, tmp_path):
    services.record("Raiz", "1985")
    services.album("1999", ["Raiz", "Berço"])
    collect("years", table(("Raiz", "Grupo A", ""), ("Berço", "Grupo A", "")), "-o", tmp_path / "once.xlsx")
    rows = collect("years", tmp_path / "once.xlsx", "--catalogue", "spotify").rows
    assert [list(row.values())[3:] for row in rows] == [
        [1985, "https://musicbrainz.org/recording/r0", None],
        [1999, "https://open.spotify.com/track/al0t1", None],
    ]


def test_corpus_build_takes_a_corpus_s_years(collect, cli, services, sample_corpus, tmp_path):
    before = load_all(sample_corpus)
    for entry in before:
        services.record(entry.title, "1971", artist=entry.author)
    years = tmp_path / "years.csv"
    assert collect("years", sample_corpus, "-o", years).code == 0
    assert not any(song.text for song in read_songs(years, need_text=False))
    assert cli("corpus", "build", "--sample", "--years", years, "-o", tmp_path / "dated").code == 0
    after = {entry.id: entry for entry in load_all(tmp_path / "dated")}
    assert {key: entry.year for key, entry in after.items()} == {one.id: one.year or 1971 for one in before}
    assert sum("musicbrainz.org" in entry.year_source for entry in after.values()) == 3


def test_bad_input_is_refused_before_any_request(collect, services, table, tmp_path):
    path = table(("Raiz", "Grupo A", ""))
    before = path.read_bytes()
    assert collect("years", path, "-o", path).code == 2
    assert collect("years", tmp_path, "-o", path).code == 2
    assert path.read_bytes() == before
    result = collect("years", table(("Raiz", "Grupo A"), header=("título", "quem")))
    assert (result.code, services.requests) == (1, [])
    assert "--author-column" in result.err
