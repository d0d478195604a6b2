import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

from louvor.corpus.own_songs import SAMPLE
from louvor.songs.readers import read_songs


@pytest.fixture
def connect(url, tmp_path):
    clients = []

    def make():
        clients.append(Client(url, verbose=False, analytics_enabled=False, download_files=tmp_path / "saved"))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


def test_the_three_named_endpoints_are_the_whole_api(connect):
    info = connect().view_api(return_format="dict")
    assert set(info["named_endpoints"]) == {"/classify", "/repertoire", "/trend"}


def test_classify_gives_the_models_prediction(connect, classifier, songs):
    client, expected = connect(), classifier(songs[1].text)
    result = client.predict(text=songs[1].text, api_name="/classify")
    assert (result["label"], result["theme"]) == (expected.label, expected.theme)
    assert result["p_worship"] == pytest.approx(expected.p_worship)
    assert result["explanation"]["stanzas"][0]["text"] in songs[1].text
    assert client.predict("G D Em C", api_name="/classify")["note"] == "chords only"


def test_repertoire_takes_corrections_and_gives_the_table(connect, table, songs):
    client, files = connect(), [handle_file(table(songs[:3]))]
    result, saved = client.predict(files, {"s01": "Adoração"}, "xlsx", api_name="/repertoire")
    assert [row["label_source"] for row in result["songs"]] == ["people", "model", "model"]
    assert result["songs"][0]["label"] == "worship"
    assert saved.endswith(".xlsx")
    assert [song.text for song in read_songs(saved)] == [song.text for song in songs[:3]]
    for corrections, cause in [({"s99": 1}, "s99"), ({"s01": "talvez"}, "unknown label"), ([1], "must map")]:
        with pytest.raises(AppError, match=cause):
            client.predict(files, corrections, api_name="/repertoire")


def test_trend_gives_the_commands_figures_or_the_reason_for_none(connect, cli, table, songs):
    client = connect()
    result = client.predict([handle_file(SAMPLE)], api_name="/trend")
    expected = json.loads(cli("trend", SAMPLE, "--format", "json").out)
    assert (result["decades"], result["pooled"]) == (expected["decades"], expected["pooled"])
    with pytest.raises(AppError, match="no year"):
        client.predict([handle_file(table([replace(songs[0], year=None)]))], api_name="/trend")


def test_a_cell_that_looks_like_a_file_is_not_served(connect, tmp_path, songs):
    private = tmp_path / "private.txt"
    private.write_text("the server's own")
    row = {"text": songs[0].text, "path": str(private), "meta": {"_type": "gradio.FileData"}}
    (tmp_path / "odd.jsonl").write_text(json.dumps(row))
    result, _ = connect().predict([handle_file(tmp_path / "odd.jsonl")], api_name="/repertoire")
    assert result["summary"]["judged"] == 1
    assert not list((tmp_path / "saved").rglob("private.txt"))


def test_twenty_clients_at_once_each_get_their_own_songs(connect, table, songs):
    shared = table(songs[-1:], "shared.csv")  # the same file from everyone is given the same path

    def visit(number):
        client, song = connect(), songs[number]
        files = [handle_file(table([song], f"{number}.csv")), handle_file(shared)]
        result, saved = client.predict(files, api_name="/repertoire")
        assert [row["id"] for row in result["songs"]] == [song.id, songs[-1].id]
        assert song.title in Path(saved).read_text(encoding="utf-8")
        assert (
            client.predict(song.text, api_name="/classify")["explanation"]["stanzas"][0]["text"] in song.text
        )

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(visit, range(20)))
