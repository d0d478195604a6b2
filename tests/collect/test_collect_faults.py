"""Throttling, error pages, stopping and resuming."""

import subprocess
import sys
import threading
from collections import Counter

import pytest


@pytest.fixture(autouse=True)
def four_songs(services):
    for number in range(4):
        services.record(f"Canto {number}", "1990")
        services.upload(f"Canto {number}", services.lyrics[number])


@pytest.mark.parametrize("service", ["/musicbrainz", "/lrclib"])
def test_passing_faults_are_retried_and_never_cached(collect, services, service):
    services.fail(service, (502, services.html), (200, services.html), (None, ""), (200, {"error": "busy"}))
    result = collect("songs", "Grupo A")
    assert (result.code, [row["text"] for row in result.rows]) == (0, services.lyrics[:4])
    assert result.err.count("trying again") == 4
    assert not any("Gateway" in path.read_text("utf-8") for path in services.cache.rglob("*.json"))


def test_a_short_retry_after_is_waited_out(collect, services):
    services.fail("/lrclib", (429, "", {"Retry-After": "45"}))
    result = collect("songs", "Grupo A")
    assert (result.code, services.now > 45) == (0, True)
    assert "trying again in 45 s" in result.err


@pytest.mark.parametrize(
    ("header", "said"), [("21600", "21,600 s (6:00:00)"), ("Fri, 01 Jan 2100 00:00:00 GMT", "days")]
)
def test_a_long_retry_after_is_reported_and_spares_the_old_output(collect, services, tmp_path, header, said):
    (output := tmp_path / "songs.csv").write_text("earlier")
    services.fail("/lrclib", None, (429, services.html, {"Retry-After": header}))
    result = collect("songs", "Grupo A", "-o", output)
    assert (result.code, output.read_text(), services.now < 5) == (1, "earlier", True)
    assert said in result.err
    assert collect("songs", "Grupo A", "-o", output).code == 0
    assert len(services.requests) == 6  # the listing, four songs, and the one that was refused


@pytest.mark.parametrize("status", [500, 404])
def test_one_broken_song_does_not_block_the_rest(collect, services, status):
    services.fault = lambda request: request.query.get("track_name") == "Canto 1" and (status, services.html)
    result = collect("songs", "Grupo A")
    assert (result.code, [bool(row["text"]) for row in result.rows]) == (1, [True, False, True, True])
    assert result.rows[1]["note"].startswith("look-up failed")
    services.fail("/")
    services.requests.clear()
    assert (collect("songs", "Grupo A").code, len(services.requests)) == (0, 1)


@pytest.mark.parametrize(("reply", "requests"), [((503, "busy"), 15), ((None, ""), 5), ((403, "no"), 1)])
def test_a_service_that_is_down_stops_the_run(collect, services, reply, requests):
    services.fail("/lrclib", *[reply] * 99)
    result = collect("songs", "Grupo A")
    assert (result.code, result.out, len(services.asked("/lrclib"))) == (1, "", requests)
    assert "resume" in result.err


def test_misses_are_cached_and_a_damaged_entry_is_asked_again(collect, services):
    services.record("Sem letra", "1990")
    first = collect("songs", "Grupo A")
    services.requests.clear()
    assert (collect("songs", "Grupo A").rows, services.requests) == (first.rows, [])
    next(services.cache.glob("v1/musicbrainz/*.json")).write_text('{"count": 5, "rec')
    assert (collect("songs", "Grupo A").rows, len(services.requests)) == (first.rows, 1)


def test_an_oversized_reply_is_refused(collect, services, monkeypatch):
    monkeypatch.setattr("louvor.collect.service.LARGEST_REPLY", 100)
    assert "limit of 100 bytes" in collect("songs", "Grupo A").err


def test_settings_from_the_environment(collect, services, monkeypatch):
    monkeypatch.setenv("LOUVOR_CONTACT", "joão@example.org\r\nX: y")
    assert collect("songs", "Grupo A").code == 0
    assert services.requests[0].headers["User-Agent"].endswith("( jo%C3%A3o@example.org%0D%0AX: y )")
    monkeypatch.setenv("LOUVOR_LRCLIB_URL", "127.0.0.1")
    assert "LOUVOR_LRCLIB_URL must be a web address" in collect("songs", "Grupo A").err


def test_a_killed_run_resumes_without_asking_twice(collect, services):
    reached, killed = threading.Event(), threading.Event()

    def hold(request):
        if request.query.get("track_name") == "Canto 2" and not reached.is_set():
            reached.set()
            killed.wait(60)
            return None, ""
        return None

    services.fault, services.strict = hold, False  # the other process keeps real time
    command = [sys.executable, "-m", "louvor", "collect", "songs", "Grupo A", "--cache", services.cache]
    with subprocess.Popen(command) as process:
        assert reached.wait(60)
        process.kill()
    killed.set()
    assert [row["text"] for row in collect("songs", "Grupo A").rows] == services.lyrics[:4]
    asked = Counter(request.query.get("track_name") for request in services.requests)
    assert asked == {None: 1, "Canto 0": 1, "Canto 1": 1, "Canto 2": 2, "Canto 3": 1}


@pytest.mark.parametrize("full_at", ["cache", "output"])
def test_a_full_disk_loses_nothing_and_a_rerun_finishes(collect, services, tmp_path, full_at):
    resource = pytest.importorskip("resource")
    (output := tmp_path / "songs.jsonl").write_text("earlier")
    if full_at == "output":
        collect("songs", "Grupo A")
    services.strict = False  # the other process keeps real time
    command = ["collect", "songs", "Grupo A", "--cache", services.cache, "-o", output]
    done = subprocess.run(
        [sys.executable, "-m", "louvor", *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1].startswith(
        f"louvor: {services.cache if full_at == 'cache' else output}"
    )
    assert output.read_text() == "earlier" and not list(tmp_path.rglob(".draft-*"))
    assert collect("songs", "Grupo A", "-o", output).code == 0
    assert len(output.read_text().splitlines()) == 4
