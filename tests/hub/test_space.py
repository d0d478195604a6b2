"""The uploaded Space is whole: it needs neither an installed louvor nor anything that it doesn't ask for."""

import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from huggingface_hub import SpaceCard
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from louvor.corpus.own_songs import SAMPLE
from louvor.hub.contents import PACKAGE, SPACE, SPACE_FILES
from louvor.inference.model_files import BUNDLED

ROOT = Path(__file__).parents[2]
# Starts app.py as a Space does, with some installed modules hidden, and calls its endpoints.
VISIT = """
import json, runpy, sys
hidden, songs = json.loads(sys.argv[1]), sys.argv[2]
sys.modules.update(dict.fromkeys(hidden))
from gradio_client import Client, handle_file
import gradio, louvor
gradio.Blocks.block_thread = lambda self: None
page = runpy.run_path("app.py", run_name="__main__")["demo"]
client = Client(page.local_url, verbose=False, download_files=False)
one = client.predict(json.loads(open(songs, encoding="utf-8").readline())["text"], api_name="/classify")
many, _ = client.predict([handle_file(songs)], {}, "xlsx", api_name="/repertoire")
trend = client.predict([handle_file(songs)], api_name="/trend")
print(json.dumps([louvor.__file__, one["label"], len(many["songs"]), len(trend["decades"])]))
"""


def installed_with(lines):
    """The distributions that pip would install for these requirements."""
    found, waiting = set(), [(line, ("",)) for line in lines]
    while waiting:
        line, extras = waiting.pop()
        wanted = Requirement(line)
        key = canonicalize_name(wanted.name), *sorted(wanted.extras)
        if key not in found and (
            not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in extras)
        ):
            found.add(key)
            waiting += [(more, ("", *wanted.extras)) for more in metadata.requires(wanted.name) or ()]
    return {name for name, *_ in found}


@pytest.mark.parametrize("name", SPACE_FILES)
def test_the_package_carries_the_spaces_own_files(name):
    assert (SPACE / name).read_bytes() == (ROOT / "space" / name).read_bytes(), (
        f"copy space/{name} to {SPACE}"
    )


def test_the_space_goes_up_with_the_whole_package(cli, hub, files_in):
    hub.add("space", "conta/old", private=True).files["louvor/gone.py"] = b""
    assert cli("publish", "space", "conta/old").code == 0
    assert "louvor/gone.py" not in hub.repos["space", "conta/old"].files

    assert cli("publish", "space", "demo").out == f"{hub.url}/spaces/conta/demo\n"
    repo = hub.repos["space", "conta/demo"]
    assert (repo.private, repo.sdk) == (True, "gradio")
    package = {
        f"louvor/{name}" for name in files_in(PACKAGE) if "__pycache__" not in name and "/." not in f"/{name}"
    }
    assert set(repo.files) == {".gitattributes", *SPACE_FILES, *package, "louvor/inference/bundled/README.md"}
    assert repo.files["louvor/inference/bundled/model.onnx"] == (BUNDLED / "model.onnx").read_bytes()


def test_the_dry_run_starts_with_only_its_own_requirements(cli, tmp_path):
    folder = tmp_path / "space"
    assert cli("publish", "space", "conta/demo", "--dry-run", folder).code == 0
    assert SpaceCard.load(folder / "README.md").data.sdk == "gradio"
    lines = [
        line.partition("#")[0].strip() for line in (folder / "requirements.txt").read_text().splitlines()
    ]
    allowed = installed_with(["gradio", *filter(None, lines)])
    assert not allowed & {"louvor", "torch"}
    hidden = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module != "louvor" and allowed.isdisjoint(map(canonicalize_name, owners))
    ]
    done = subprocess.run(
        [sys.executable, "-c", VISIT, json.dumps(hidden), SAMPLE],
        cwd=folder,
        env=os.environ | {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_ANALYTICS_ENABLED": "False"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    package, label, songs, decades = json.loads(done.stdout.splitlines()[-1])
    assert Path(package).is_relative_to(folder)
    assert label in ("worship", "not_worship")
    assert songs == len(SAMPLE.read_text(encoding="utf-8").splitlines())
    assert decades > 1
