import http.client
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from louvor.app import uploads
from louvor.app.serving import UPLOAD_MEGABYTES

SPACE = Path(__file__).parents[2] / "space"


def upload(url, name="a.txt", content=b"words"):
    return httpx.post(f"{url}gradio_api/upload", files={"files": (name, content)}).json()[0]


def call_with(url, path):
    file = {"path": str(path), "meta": {"_type": "gradio.FileData"}}
    return httpx.post(f"{url}gradio_api/call/repertoire", json={"data": [[file], {}, "csv"]}).status_code


def test_only_an_uploaded_file_can_be_named_in_a_call(url, tmp_path):
    sent, private = Path(upload(url)), tmp_path / "private.txt"
    private.write_text("the server's own")
    assert call_with(url, sent) == 200
    climbing = sent.parent / os.path.relpath(private, sent.parent)
    for path in (private, climbing, sent.parent, sent.parents[1], url):
        assert call_with(url, path) == 403


def test_no_folder_outside_file_or_address_is_served(url, tmp_path):
    (tmp_path / "private.txt").write_text("the server's own")
    for path in (tmp_path / "private.txt", uploads.use_private_folder()):
        assert httpx.get(f"{url}gradio_api/file={path}").status_code == 403
    assert httpx.get(f"{url}gradio_api/file={url}").text == "This page does not offer that."


def test_a_files_name_cannot_place_it_outside_the_private_folder(url):
    assert Path(upload(url, "../../out.txt")).parents[1] == uploads.use_private_folder()


def test_other_sites_cannot_use_the_local_page(url):
    assert httpx.get(url, headers={"host": "other.invalid"}).status_code == 400
    assert httpx.get(f"{url}config", headers={"origin": "http://other.invalid"}).status_code == 403
    assert httpx.get(f"{url}config").json()["analytics_enabled"] is False


@pytest.mark.parametrize("route", ["upload", "queue/join"])
def test_a_request_past_the_size_limit_is_refused_unread(url, route):
    connection = http.client.HTTPConnection("127.0.0.1", httpx.URL(url).port, timeout=20)
    size = str(2 * UPLOAD_MEGABYTES * 2**20)
    headers = {"Content-Length": size, "Content-Type": "multipart/form-data; boundary=b"}
    connection.request("POST", f"/gradio_api/{route}", headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_old_uploads_and_downloads_are_deleted_and_new_ones_kept(url):
    old, new = Path(upload(url, content=b"old")), Path(upload(url, content=b"new"))
    download = uploads.download_path("table.csv")
    download.write_text("songs")
    for path in (old, download):
        os.utime(path.parent, (0, 0))
    uploads.sweep()
    assert (old.exists(), download.exists(), new.exists()) == (False, False, True)


def test_a_busy_or_impossible_port_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for port in (busy.getsockname()[1], 70000):
            result = cli("app", "--no-browser", "--port", port)
            assert (result.code, result.err.count("\n")) == (2, 1)
            assert f"can't serve on 127.0.0.1:{port}" in result.err


def test_the_space_starts_on_loopback_without_torch_and_cleans_up_when_stopped(free_port, tmp_path):
    port = free_port()
    (tmp_path / "torch.py").write_text("raise SystemExit('the page imported torch')")
    settings = {"GRADIO_SERVER_PORT": str(port), "PYTHONPATH": str(tmp_path)}
    environment = {name: value for name, value in os.environ.items() if name != "GRADIO_SERVER_NAME"}
    command = [sys.executable, SPACE / "app.py"]
    with subprocess.Popen(command, env=environment | settings, stderr=subprocess.PIPE, text=True) as space:
        try:
            url = f"http://127.0.0.1:{port}/"
            assert any(url in line for line in space.stderr)
            sent = Path(upload(url))
            assert sent.exists()
        finally:
            space.terminate()
    assert space.returncode == 0
    assert not sent.parents[1].exists()
