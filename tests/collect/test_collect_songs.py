"""Listing an artist's songs from MusicBrainz, with lyrics from LRCLIB."""

import re

import pytest

from louvor.corpus.store import load_all


def test_versions_are_one_song_dated_by_the_earliest_on_any_page(collect, services):
    services.record("Lamparina (Ao Vivo)", "2005-03-01")
    for number in range(230):
        services.record(f"Canto {number}", "2000")
    services.record("LAMPARINA - 2011 Remaster", "2011-02")
    services.record("Lamparina", "1999", releases=[{"date": "1987-05"}, {"date": ""}])
    services.record("Lamparina", "1970", artist="Grupo A Tributo")
    services.record("Sem data", "")
    result = collect("songs", "grupo a", "--no-lyrics")
    rows = {row["title"]: row for row in result.rows}
    assert (result.code, len(rows), len(services.requests), services.throttled) == (0, 232, 3, 0)
    assert (rows["Lamparina"]["year"], rows["Lamparina"]["author"]) == (1987, "Grupo A")
    assert rows["Lamparina"]["year_source"] == "https://musicbrainz.org/recording/r232"
    assert (rows["Sem data"]["year"], rows["Sem data"]["year_note"]) == (None, "found, with no date")


def test_each_song_keeps_its_row_with_lyrics_or_the_reason(collect, services):
    first, second, third = services.lyrics[:3]
    services.upload("Achada", first)
    services.upload("Nula", None)
    services.upload("Segunda chance", None)
    services.upload("Segunda chance (Ao Vivo)", second, artist="Grupo A, Grupo B")
    services.upload("Sincronizada", None, syncedLyrics=re.sub("(?m)^", "[00:12.30] ", third))
    services.upload("Tocada", None, instrumental=True)
    services.upload("Lista", "1. Lamparina\n2. Meu porto\n3. Raiz\n4. Travessia")
    services.upload("Parecida demais", first)
    for title in ("Achada", "Nula", "Segunda chance", "Sincronizada", "Tocada", "Lista", "Parecida"):
        services.record(title, "1990")
    result = collect("songs", "Grupo A")
    assert {row["title"]: row["text"] or row["note"] for row in result.rows} == {
        "Achada": first,
        "Nula": "no lyrics found",
        "Segunda chance": second,
        "Sincronizada": third,
        "Tocada": "instrumental",
        "Lista": "no lyrics found (the upload: a track list)",
        "Parecida": "no lyrics found",
    }
    assert (result.code, services.throttled) == (0, 0)
    assert "Found lyrics for 3" in result.err


def test_the_search_stands_in_when_get_demands_more(collect, services):
    services.record("Raiz", "1990")
    services.upload("Raiz", services.lyrics[0])
    services.fail("/lrclib/api/get", (400, {"name": "ValidationError"}))
    assert collect("songs", "Grupo A").rows[0]["text"] == services.lyrics[0]


def test_namesakes_are_not_mixed_and_a_link_chooses_one(collect, services):
    services.record("Raiz", "1990")
    services.record("Outra coisa", "1975", who="another")
    services.record("Travessia", "2001", artist="Grupo B")
    result = collect("songs", "Grupo A", "Grupo B", "Grupo Z", "--no-lyrics")
    assert (result.code, result.years) == (1, {"Travessia": 2001})
    assert "Grupo Z: MusicBrainz has no artist" in result.err
    link = re.search(r"(https://\S+) \('Raiz'\)", result.err)[1]
    assert collect("songs", link, "--no-lyrics").years == {"Raiz": 1990}


def test_a_duo_is_one_author_however_it_is_credited(collect, services):
    services.record("Raiz", "1990", artist=["Voz A", "Voz B"])
    services.record("Travessia", "1995", artist="Voz A & Voz B")
    services.record("Sozinha", "1999", artist="Voz A")
    result = collect("songs", "Voz A e Voz B", "--no-lyrics")
    assert result.years == {"Raiz": 1990, "Travessia": 1995}
    assert {row["author"] for row in result.rows} == {"Voz A & Voz B"}


def test_artists_from_a_table_and_a_span_of_years(collect, services, tmp_path):
    services.record("Antiga", "1980")
    services.record("Antiga (Acústico)", "1995")
    services.record("Nova", "1999")
    (table := tmp_path / "artistas.csv").write_text("artista\nGrupo A\nGRUPO A\n")
    result = collect("songs", "--artists-from", table, "--years", "1990-1999", "--no-lyrics")
    assert [row["title"] for row in result.rows] == ["Nova"]
    assert "Left out 1" in result.err


def test_corpus_build_takes_the_collected_songs(collect, cli, services, tmp_path):
    for number, text in enumerate([*services.lyrics[:4], None]):
        services.record(f"=Canto {number}", str(1990 + number))
        services.upload(f"=Canto {number}", text)
    assert collect("songs", "Grupo A", "-o", tmp_path / "songs.csv").code == 0
    assert cli("corpus", "build", "--from", tmp_path / "songs.csv", "-o", tmp_path / "corpus").code == 0
    entries = sorted(load_all(tmp_path / "corpus"), key=lambda entry: entry.title)
    assert [(one.title, one.year, one.text) for one in entries] == [
        (f"=Canto {number}", 1990 + number, services.lyrics[number]) for number in range(4)
    ]
    assert entries[0].year_source == "https://musicbrainz.org/recording/r0"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "at least one artist"),
        ([" "], "to be a name"),
        (["Jo\udce3o"], "to be a name"),
        (["--genre", "gospel"], "--catalogue spotify"),
        (["Grupo A", "--years", "1999-1990"], "span of years"),
        (["Grupo A", "-o", "songs.pdf"], "format"),
    ],
)
def test_wrong_use_is_refused_before_any_request(collect, services, args, said):
    result = collect("songs", *args)
    assert (result.code, services.requests) == (2, [])
    assert said in result.err
