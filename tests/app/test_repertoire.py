import zipfile
from dataclasses import replace

import pytest

from louvor.app import intake
from louvor.app.causes import cause_text
from louvor.app.listing import PAGE_SIZE, Listing
from louvor.app.repertoire import Repertoire
from louvor.app.views import chance
from louvor.corpus.own_songs import SAMPLE
from louvor.corpus.store import load_all
from louvor.songs.labels import LABELS


def opposite(item):
    return LABELS[1 - LABELS.index(item.prediction.label)]


@pytest.fixture
def repertoire(classifier):
    repertoire = Repertoire()
    repertoire.add([SAMPLE], classifier)
    return repertoire


def test_a_correction_changes_the_summary_and_drops_the_models_theme(repertoire):
    item, before = repertoire.items[0], repertoire.summary().labels
    item.correction = opposite(item)
    assert repertoire.summary().labels[item.correction] == before[item.correction] + 1
    assert (item.row()["theme"], item.row()["label_source"]) == (None, "people")
    assert {other.row()["label_source"] for other in repertoire.items[1:]} == {"model"}


@pytest.mark.parametrize(("format", "lang"), [("csv", "pt"), ("xlsx", "pt"), ("xlsx", "en")])
def test_a_download_comes_back_with_its_corrections_and_no_more_columns(repertoire, classifier, format, lang):
    repertoire.items[3].correction = opposite(repertoire.items[3])
    again = Repertoire()
    again.add([repertoire.save(format, lang)], classifier)
    assert again.problems == []
    assert [item.correction for item in again.items] == [item.correction for item in repertoire.items]
    assert [item.song.text for item in again.items] == [item.song.text for item in repertoire.items]
    assert list(again.items[0].row()) == list(repertoire.items[0].row())


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_corpus_is_built_from_a_download(repertoire, cli, tmp_path, format):
    corrected = repertoire.items[3]
    corrected.correction = opposite(corrected)
    result = cli("corpus", "build", "--from", repertoire.save(format, "pt"), "-o", tmp_path / "corpus")
    assert result.code == 0, result.err
    built = {entry.id: (LABELS[entry.label], entry.label_source) for entry in load_all(tmp_path / "corpus")}
    assert built.pop(corrected.song.id) == (corrected.correction, "people")
    assert built == {i.song.id: (i.prediction.label, "model") for i in repertoire.items if i is not corrected}


def test_sending_a_file_again_neither_doubles_it_nor_loses_corrections(repertoire, classifier, songs):
    repertoire.items[0].correction = "worship"
    repertoire.add([SAMPLE], classifier)
    assert (len(repertoire.items), repertoire.repeated) == (len(songs), len(songs))
    assert repertoire.items[0].correction == "worship"


def test_broken_files_are_named_in_portuguese_and_the_rest_is_read(tmp_path, songs):
    files = {
        "hinário.pdf": (b"%PDF-1.4", "PDF não é lido"),
        "escala.csv": (b"nome;telefone\nA;1\n", "não tem coluna de letra"),
        "rasgada.xlsx": (b"PK\x03\x04 torn", "está danificado"),
        "antigo.doc": (b"old", "este tipo de documento"),
        "culto.mufl": (b"own", "exporte as músicas do Holyrics"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    with zipfile.ZipFile(tmp_path / "pasta.zip", "w") as archive:
        archive.writestr("Boa.txt", songs[0].text)
    read = intake.take_in([tmp_path / name for name in (*files, "pasta.zip")])
    assert [song.title for song in read.songs] == ["Boa"]
    for problem, (name, (_, cause)) in zip(read.problems, files.items(), strict=True):
        assert problem.startswith(f"{name}: ")
        assert cause in cause_text(problem, "pt")
        assert "--" not in cause_text(problem, "en")


@pytest.mark.parametrize(("limit", "value"), [("MOST_SONGS", 5), ("MOST_CHARACTERS", 6000)])
def test_a_file_past_the_limit_is_left_out_whole(monkeypatch, table, songs, limit, value):
    monkeypatch.setattr(intake, limit, value)
    read = intake.take_in([table(songs[:2], "a.csv"), table(songs[2:], "b.csv")])
    assert (len(read.songs), read.problems) == (2, [f"b.csv: {intake.FULL}"])
    assert "passa do limite da página" in cause_text(read.problems[0], "pt")
    assert not intake.take_in([table(songs[:2])], held=songs).songs


def test_sorting_keeps_empty_cells_last_and_a_correction_follows_its_song(repertoire):
    listing = Listing(repertoire)
    for descending in (False, True):
        listing.click("sort", "year", "pt")
        years = [repertoire.items[place].song.year for place in listing.order]
        dated = sorted(filter(None, years), reverse=descending)
        assert years == dated + [None] * (len(years) - len(dated))
    listing.click("page", "1", "pt")
    place, item = listing.shown()[0]
    listing.click("worship", str(place), "pt")
    assert place == listing.order[PAGE_SIZE]
    assert [other for other in repertoire.items if other.correction] == [item]


def test_search_ignores_accents_and_odd_clicks_do_nothing(repertoire):
    listing = Listing(repertoire, search="MUTIRAO grupo")
    listing.arrange("pt")
    assert [item.title for _, item in listing.shown()] == ["Mutirão"]
    before = replace(listing)
    for action, value in [("open", "-1"), ("open", "999"), ("page", "7"), ("sort", "x"), ("x", "0")]:
        listing.click(action, value, "pt")
    assert listing == before


def test_a_chance_is_never_shown_as_certain():
    assert [chance(p) for p in (0.0, 0.42, 0.999)] == ["< 1%", "42%", "> 99%"]
