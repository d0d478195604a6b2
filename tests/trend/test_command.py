import json
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from louvor.studies import trend
from louvor.studies.trend.report import render

ROWS = [(1970 + i % 50, f"Grupo {i % 7}", int(i % 3 == 0)) for i in range(300)]
CLEAN = "year,author,label\n" + "".join(f"{year},{author},{label}\n" for year, author, label in ROWS)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "songs.csv"
    path.write_text(CLEAN)
    return path


def test_json_has_the_promised_names(cli, table):
    result = cli("trend", table, "--format", "json")
    found = json.loads(result.out)
    assert (result.code, result.err) == (0, "")
    assert [(row["decade"], row["n"]) for row in found["decades"]] == [(d, 60) for d in range(1970, 2020, 10)]
    assert all(0 < row["low"] < row["share"] == 1 / 3 < row["high"] < 1 for row in found["decades"])
    assert all(found[k]["low"] < found[k]["slope"] < found[k]["high"] for k in ("pooled", "within_author"))


def test_a_brazilian_spreadsheet_and_standard_input_give_the_same(cli, table, tmp_path):
    lines = [
        f"25/12/{year};{author};{'ADORAÇÃO' if label else 'Não Adoração'}" for year, author, label in ROWS
    ]
    saved = tmp_path / "planilha.csv"
    saved.write_bytes("\r\n".join(["Repertório;;", "Data;Artista;Classificação", *lines]).encode("cp1252"))
    assert cli("trend", saved).out == cli("trend", "-", stdin=CLEAN).out == cli("trend", table).out != ""


def test_labelled_songs_need_no_model_and_json_no_plots(table):
    script = "import sys; from louvor.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, "trend", table], text=True).split()
    assert "Decade" in printed
    assert not {"onnxruntime", "matplotlib", "pandas", "scipy.stats", "torch"} & set(printed)


def test_a_corpus_with_the_bundled_model(cli, sample_corpus):
    labelled = json.loads(cli("trend", sample_corpus, "--format", "json").out)
    judged = json.loads(cli("trend", sample_corpus, "--format", "json", "--ignore-labels", "--lengths").out)
    assert "invented_labels" in [note["code"] for note in labelled["notes"]]
    assert judged["counts"]["predicted"] == sum(row["n"] for row in labelled["decades"]) > 20
    assert [row["tokens"] for row in judged["lengths"]] == [None, 150, 231, 512]


@pytest.mark.parametrize(
    ("content", "options", "code", "message"),
    [
        ("author,label\nGrupo A,1\n", [], 1, "1 have no year"),
        ("year,author\n1990,Grupo A\n", [], 1, "neither a label nor lyrics"),
        ("id,year,label\nx7,1990,talvez\n", [], 1, "song x7: unknown label 'talvez'"),
        ("", [], 1, "empty"),
        ("year,label\n", [], 1, "holds none"),
        (CLEAN, ["--source", "discos"], 2, "no source column"),
        (CLEAN, ["--since", "2025"], 2, "years asked for"),
        (CLEAN, ["-o", "report.pdf"], 2, ".html or .json"),
    ],
    ids=range(8),
)
def test_bad_input_gets_one_line(cli, table, content, options, code, message):
    table.write_text(content)
    result = cli("trend", table, *options)
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert message in result.err


def test_no_input_is_overwritten(cli, tmp_path):
    songs = tmp_path / "songs.json"
    songs.write_text(content := '[{"year": 1990, "label": 1}]')
    assert cli("trend", songs, "-o", songs).code == cli("trend", tmp_path, "-o", songs).code == 2
    assert songs.read_text() == content


def test_reports_are_written(cli, table, tmp_path):
    printed = cli("trend", table, "--format", "json", "-o", tmp_path / "a.json").out
    assert (tmp_path / "a.json").read_text() == printed
    assert "33,3%" in cli("trend", table, "--lang", "pt", "-o", tmp_path / "a.html").out
    assert "Por década" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_names_cannot_steer_the_terminal(cli):
    printed = cli("trend", "-", stdin="year,author,label\n1990,Grupo\x1b[2J,1\n").out
    assert "Grupo" in printed
    assert "\x1b" not in printed


def test_both_languages_have_every_sentence_with_the_same_blanks():
    def blanks(lang):
        sentences = json.loads(Path(trend.__file__).with_name(f"{lang}.json").read_bytes())
        return {
            key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in sentences.items()
        }

    assert blanks("pt") == blanks("en")


def test_the_page_stands_alone_fits_a_phone_and_keeps_names_as_text(page, make_songs, make_model):
    name = "<img src=x onerror=alert(1)>{n}" + "a" * 80
    songs = make_songs(labelled=False, source=name) + make_songs(100, source="discos")
    for song in songs[:800]:
        song.author = name
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(render(trend.study(songs, make_model(), lengths=trend.VEIGA_LENGTHS), "pt"))
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#by_author tbody th").first.inner_text() == name
    assert page.locator("#by_theme tbody tr").count() == 9
    assert page.locator("#by_length thead th").count() == 6
    assert all(url.startswith("data:") for url in requests)


def test_one_song_makes_a_page(make_songs, make_model):
    assert "Too little data" in render(trend.study(make_songs(1, labelled=False), make_model()), "en")
