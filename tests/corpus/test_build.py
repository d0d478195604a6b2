"""Building corpora from invented songs, laid out as the real sources are."""

import csv
import hashlib
import io
import json
import random
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import datasets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from louvor.corpus import builder, label_files, sources
from louvor.corpus.duplicates import close_pairs, merge_versions
from louvor.corpus.entry import Entry, Ledger
from louvor.corpus.splits import place_unlabelled, split_by_author
from louvor.corpus.store import load_all, load_split

REAL_MIRROR = Path(__file__).parents[3] / "shared/corpus/mirror"
WORDS = "meu teu senhor deus luz rio casa canto vida paz mar vento porta campo noite dia com sem vem vou"
VOCABULARY = WORDS.split()


def lyric(seed, lines=8):
    draw = random.Random(seed)
    return "\n".join(" ".join(draw.choices(VOCABULARY, k=6)) for _ in range(lines))


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    songs = {
        ("Rio", "Grupo A"): "[Refrão]\n" + lyric(1) + '\nvem \\"luz\\"',
        ("Rio (Ao Vivo)", "Grupo A"): lyric(1) + "\nmais uma vez",
        ("Rio", "Grupo B"): lyric(2),
        ("Mar", "Grupo C"): lyric(3),
        ("Mar (Cover)", "Grupo A"): lyric(3),
        ("Mudada", "Grupo A"): lyric(4),
        ("Aviso", "Grupo A"): lyric(5),
        ("River", "Grupo A"): "I walk with you along the river",
        ("Vento", "Grupo C"): lyric(6),
    }
    files = {f"{t} - {a}.txt": f'"x"\n"1" "{t}\n{a}\n\n{text}"\n'.encode() for (t, a), text in songs.items()}
    folder = tmp_path / "mirror"
    folder.mkdir()
    with tarfile.open(folder / sources.URLS["vagalume"].rpartition("/")[2], "w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"letras/inst/txt/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    write_csv(folder / "bossa_nova.csv", [["lyric"], [lyric(7)]])
    write_csv(folder / "sertanejo.csv", [["lyric"], [lyric(8)]])
    hymn = f"{lyric(9)}\ni Uma nota de rodapé (1700) que\ncontinua.\n- 33 -\nvem luz\n"
    hymn += "Traduzido por Grupo H (1888)\noutro hino"
    hymns = [(1, "Hino i", hymn), (2, "Outro", f"{lyric(10)}\nAnônimo (S/D)"), (3, "COROS", lyric(11))]
    rows = [dict(zip(("number", "title", "lyrics"), row, strict=True)) for row in hymns]
    (folder / "sh.json").write_text(json.dumps({"hymns": rows}))

    def passes(name, split, *verdicts, digest=None):
        digest = digest or hashlib.sha256(files[name]).hexdigest()[:10]
        return [["vagalume", name, digest, split, n + 1, *verdict] for n, verdict in enumerate(verdicts)]

    labels = [
        ["source", "key", "digest", "split", "pass", "theme", "share"],
        *passes("Rio - Grupo A.txt", "train", ("testimony", 40), ("prayer", 60), ("praise", 80)),
        *passes("Rio - Grupo B.txt", "validation", ("teaching", 10)),
        *passes("Mar - Grupo C.txt", "test", ("praise", 90)),
        *passes("Mudada - Grupo A.txt", "train", ("praise", 90), digest="0" * 10),
        *passes("Aviso - Grupo A.txt", "train", ("praise", 90), ("skip", 0)),
    ]
    write_csv(tmp_path / "labels.csv", labels)
    write_csv(tmp_path / "authors.csv", [["author", "split"], ["Grupo A", "train"], ["Grupo C", "test"]])
    years = [["Rio - Grupo A.txt", 2004, "a"], ["Rio (Ao Vivo) - Grupo A.txt", 1999, "b"]]
    write_csv(tmp_path / "years.csv", [["key", "year", "evidence"], *years])
    monkeypatch.setattr(label_files, "DATA", tmp_path)
    return folder


def test_the_sources_are_cleaned_merged_labelled_and_dated(cli, mirror, tmp_path):
    result = cli("corpus", "build", "--mirror", mirror, "-o", tmp_path / "out")
    assert result.code == 0
    assert "2 another version of a song" in result.out
    assert "1 not Portuguese (English)" in result.out
    assert "Mudada - Grupo A.txt: its digest differs" in result.err

    labelled = datasets.load_dataset(str(tmp_path / "out"), "labelled", cache_dir=tmp_path / "cache")
    assert labelled.num_rows == {"train": 1, "validation": 1, "test": 1}
    assert labelled["train"].features["label"].names == ["not_worship", "worship"]
    song = labelled["train"][0]
    assert song["text"] == lyric(1) + '\nvem "luz"'
    assert [song[key] for key in ("label", "theme", "share", "year", "decade")] == [
        1,
        "prayer",
        60,
        1999,
        1990,
    ]

    everything = datasets.load_dataset(
        str(tmp_path / "out"), "all", split="train", cache_dir=tmp_path / "cache"
    )
    rows = {row["title"] or row["id"]: row for row in everything}
    assert set(rows) == {
        "Rio",
        "Mar",
        "Mudada",
        "Vento",
        "Hino",
        "Outro",
        "secular:bossa_nova:0",
        "secular:sertanejo:0",
    }
    assert rows["Mudada"]["label"] is None
    assert rows["Vento"]["split"] == "test"
    assert [rows["Hino"][key] for key in ("text", "author", "year")] == [
        lyric(9) + "\nvem luz",
        "Grupo H",
        1888,
    ]
    assert (rows["Outro"]["author"], rows["Outro"]["year"]) == (None, None)


def test_the_sources_are_downloaded_and_cached(cli, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "DOWNLOADED_DATASETS_PATH", tmp_path / "downloads")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        urls = {
            n: f"http://127.0.0.1:{server.server_port}/{u.rpartition('/')[2]}"
            for n, u in sources.URLS.items()
        }
        monkeypatch.setattr(builder, "URLS", urls)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        first = cli("corpus", "build", "-o", tmp_path / "out")
        server.shutdown()
    assert first.code == 0
    assert cli("corpus", "build", "-o", tmp_path / "out").out == first.out  # with the server gone

    monkeypatch.setattr(datasets.config, "DOWNLOADED_DATASETS_PATH", tmp_path / "empty")
    failed = cli("corpus", "build", "-o", tmp_path / "out")
    assert failed.code == 1
    assert "could not download" in failed.err
    assert len(load_all(tmp_path / "out")) == 9


def test_the_loading_script_works_alone(mirror, tmp_path):
    script = builder.LyricsCorpus(config_name="all", data_dir=str(mirror), cache_dir=tmp_path / "cache")
    script.download_and_prepare()
    assert script.as_dataset(split="train").num_rows == 9


def test_peoples_labels_and_added_years_join(cli, mirror, tmp_path):
    people = [
        ["id", "label"],
        ["vagalume:Rio - Grupo A.txt", "Não Adoração"],
        ["vagalume:Vento - Grupo C.txt", 1],
    ]
    years = [["id", "year", "year_source"], ["vagalume:Vento - Grupo C.txt", 1987, "catalogue"]]
    additions = [
        "--judgements",
        write_csv(tmp_path / "p.csv", people),
        "--years",
        write_csv(tmp_path / "y.csv", years),
    ]
    assert cli("corpus", "build", "--mirror", mirror, "-o", tmp_path / "out", *additions).code == 0
    (overruled,) = load_split(tmp_path / "out", "train")
    assert (overruled.label, overruled.label_source, overruled.theme, overruled.share) == (
        0,
        "people",
        None,
        None,
    )
    model, added = load_split(tmp_path / "out", "test")
    assert (model.label_source, added.label_source, added.year, added.year_source) == (
        "model",
        "people",
        1987,
        "catalogue",
    )


def test_a_users_table_builds_with_distinct_ids(cli, tmp_path):
    rows = [
        [n % 39, f"Grupo {n % 10}", lyric(n), ["Não Adoração", "adoracao", "1", ""][n % 4], 1990 + n]
        for n in range(30)
    ]
    rows += [[0, "Grupo 0", lyric(99), "0", ""], [50, "Grupo 0", "", "1", ""]]
    table = write_csv(tmp_path / "songs.csv", [["id", "Artista", "Letra", "Classificação", "Ano"], *rows])
    result = cli("corpus", "build", "--from", table, "-o", tmp_path / "out")
    assert "1 empty" in result.out
    songs = load_all(tmp_path / "out")
    assert len({song.id for song in songs}) == 31
    assert sum(len(load_split(tmp_path / "out", side)) for side in ("train", "validation", "test")) == 24


def test_bad_input_gets_one_line_and_loses_nothing(cli, mirror, tmp_path):
    table = write_csv(tmp_path / "songs.csv", [["letra", "label"], [lyric(1), "talvez"]])
    (mirror / "sh.json").write_text("{")
    for args, code, message in [
        (["--from", table, "-o", tmp_path / "out"], 1, "unknown label 'talvez'"),
        (["--from", table, "-o", tmp_path], 2, "would replace the input"),
        (["--sample", "-o", mirror], 2, "is not a corpus"),
        (["--mirror", tmp_path, "-o", tmp_path / "out"], 1, "lacks"),
        (["--mirror", mirror, "-o", tmp_path / "out"], 1, "damaged"),
    ]:
        result = cli("corpus", "build", *args)
        assert (result.code, result.err.count("\n")) == (code, 1)
        assert message in result.err
    assert table.exists()
    assert not (tmp_path / "out").exists()


def test_a_medley_does_not_fuse_its_songs():
    parts = [Entry(f"part{n}", lyric(n), "own", label=1) for n in range(2)]
    kept = merge_versions([Entry("medley", f"{lyric(0)}\n{lyric(1)}", "own"), *parts], Ledger())
    assert kept == parts


@given(
    st.lists(
        st.tuples(st.integers(0, 60), st.integers(0, 25), st.sampled_from([0, 1, None])),
        min_size=1,
        max_size=70,
    )
)
def test_no_version_or_author_is_on_two_sides(drawn):
    entries = [
        Entry(str(n), lyric(song), "own", author=f"Grupo {who}", label=label)
        for n, (song, who, label) in enumerate(drawn)
    ]
    ledger = Ledger()
    kept = merge_versions(entries, ledger)
    split_by_author(kept, ledger)
    place_unlabelled(kept)
    assert [e for e in kept if e.label is not None] == [e for e in entries if e.label is not None]
    assert {e.text for e in kept} == {e.text for e in entries}
    placed = [entry for entry in kept if entry.label is not None and entry.split]
    assert all(placed[p.first].split == placed[p.second].split for p in close_pairs([e.text for e in placed]))
    if not any("too few authors" in warning for warning in ledger.warnings):
        assert len({(e.author, e.split) for e in placed}) == len({e.author for e in placed})


@pytest.mark.skipif(not REAL_MIRROR.is_dir(), reason="needs a mirror of the real sources")
def test_the_real_corpus_has_its_published_sizes(cli, tmp_path):
    result = cli("corpus", "build", "--mirror", REAL_MIRROR, "-o", tmp_path / "out")
    assert "20,785 train, 697 validation, 800 test" in result.out
    assert "warning" not in result.err
