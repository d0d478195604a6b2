"""The real Hub client against the stand-in: tokens, privacy, large files and failures."""

import hashlib
import os
import subprocess
import sys

import pytest

from louvor.errors import LouvorError, UsageError
from louvor.hub.publishing import check_token, publish_model
from louvor.inference.model_files import BUNDLED


def head(repo):
    return {name: data for name, data in repo.files.items() if name != ".gitattributes"}


def test_a_model_goes_up_private_and_exactly_as_its_dry_run(cli, hub, model, tmp_path, files_in):
    assert cli("publish", "model", "conta/m", "--dry-run", tmp_path / "dry", model).code == 0
    assert hub.steps == []

    done = cli("publish", "model", "m", model)
    repo = hub.repos["model", "conta/m"]
    assert (done.code, done.out) == (0, f"{hub.url}/conta/m\n")
    assert repo.private
    assert repo.commits == 1
    assert head(repo) == files_in(tmp_path / "dry")
    assert (model / "model.safetensors").read_bytes() in hub.blobs.values()


def test_a_published_model_classifies_by_its_name(cli, hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", str(10**9))  # as set by those who never want one
    publish_model(BUNDLED, "conta/m")
    song = "Eu te adoro, Senhor, com tudo o que sou"
    command = [sys.executable, "-m", "louvor", "classify", "-", "--model", "conta/m"]
    named = subprocess.run(command, input=song, capture_output=True, text=True, check=False)
    assert (named.returncode, named.stdout) == (0, cli("classify", "-", stdin=song).out)


def test_only_known_files_go_up_and_no_local_path(hub, model, tmp_path, files_in):
    before = files_in(model)
    publish_model(model, "igreja/m")
    files = head(hub.repos["model", "igreja/m"])
    assert set(files) == {
        *("README.md", "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"),
        *(
            "training.json",
            "evaluation.json",
            "adapter/adapter_config.json",
            "adapter/adapter_model.safetensors",
        ),
    }
    for secret in (tmp_path.name, "my bases", "private"):
        assert not [name for name, data in files.items() if secret.encode() in data]
    assert files["tokenizer.json"] == before["tokenizer.json"]
    assert files_in(model) == before


def test_large_files_go_up_by_xet_too(hub, model):
    pytest.importorskip("hf_xet")
    done = subprocess.run(
        [sys.executable, "-m", "louvor", "publish", "model", "conta/m", model],
        env=os.environ | {"HF_HUB_DISABLE_XET": "0"},
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    weights = (model / "model.safetensors").read_bytes()
    assert hub.repos["model", "conta/m"].files["model.safetensors"] == hashlib.sha256(weights).hexdigest()
    assert sum(hub.xorbs) >= len(weights)


def test_the_bundled_model_goes_up_from_the_plain_install(hub):
    extras = ["torch", "transformers", "datasets", "pyarrow", "pandas", "scipy", "sklearn", "gradio"]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({extras}))\n"
        "from louvor.cli.main import main\n"
        "sys.exit(main(['publish', 'model', 'conta/m', '--public']))"
    )
    env = os.environ | {"HF_HUB_DISABLE_XET": "1"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    repo = hub.repos["model", "conta/m"]
    assert not repo.private
    assert set(head(repo)) >= {path.name for path in BUNDLED.iterdir() if path.suffix != ".png"}
    assert repo.files["model.onnx"] == (BUNDLED / "model.onnx").read_bytes()
    assert b"license: apache-2.0" in repo.files["README.md"]


@pytest.mark.parametrize(
    ("token", "repo", "said"),
    [
        ("", "conta/m", "no Hugging Face token"),
        ("hf_expired", "conta/m", "rejected the token"),
        ("hf_reader", "conta/m", "may only read"),
        ("hf_writer", "a/b/c", "not a repository's name"),
        ("hf_writer", "conta/my model", "not a repository's name"),
        ("hf_writer", "outra/new", "the token is for conta, igreja"),
        ("hf_writer", "outra/theirs", "read access only"),
        ("hf_writer", "conta/open", "exists and is public"),
    ],
)
def test_what_would_stop_an_upload_is_found_beforehand(hub, monkeypatch, token, repo, said):
    hub.add("model", "outra/theirs", private=True)
    hub.add("model", "conta/open", private=False)
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(LouvorError, match=said) as raised:
        check_token(repo)
    assert "\n" not in str(raised.value)
    assert "hf_" not in str(raised.value)
    assert "create" not in hub.steps


def test_a_good_token_passes_and_creates_nothing(hub):
    assert (check_token(), check_token("m"), check_token("igreja/m")) == ("conta", "conta/m", "igreja/m")
    assert hub.repos == {}


def test_training_does_not_start_without_a_token(cli, hub, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_TOKEN", "")
    done = cli("train", tmp_path / "corpus", "-o", tmp_path / "out", "--push-to-hub", "conta/m")
    assert done.code == 2
    assert "no Hugging Face token" in done.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("private", [True, False])
def test_an_existing_repository_of_the_other_visibility_is_left_alone(hub, model, private):
    repo = hub.add("model", "conta/m", private=not private)
    with pytest.raises(UsageError, match="exists and is"):
        publish_model(model, "conta/m", private)
    assert (repo.commits, repo.private, hub.blobs) == (0, not private, {})


def test_republishing_removes_our_stale_files_and_keeps_the_users(cli, hub, model):
    publish_model(model, "conta/m")
    repo = hub.repos["model", "conta/m"]
    repo.files["paper.pdf"] = b"mine"
    (model / "evaluation.json").unlink()
    done = cli("publish", "model", "conta/m", model)
    assert "evaluation.json" not in repo.files
    assert b"model-index" not in repo.files["README.md"]
    assert repo.files["paper.pdf"] == b"mine"
    assert "paper.pdf" in done.err


@pytest.mark.parametrize(
    ("step", "status"),
    [("whoami", None), ("validate", 400), ("batch", 403), ("store", 413), ("commit", 500), ("commit", None)],
)
def test_a_failed_upload_loses_nothing_and_can_be_repeated(cli, hub, model, files_in, step, status):
    repo = hub.add("model", "conta/m", private=True)
    repo.files["model.onnx"] = b"earlier"
    before = files_in(model)
    hub.fail[step] = status
    failed = cli("publish", "model", "conta/m", model)
    assert (failed.code, failed.out) == (1, "")
    assert failed.err.splitlines()[-1].startswith("louvor: ")
    assert head(repo) == {"model.onnx": b"earlier"}
    assert files_in(model) == before

    hub.fail.clear()
    assert cli("publish", "model", "conta/m", model).code == 0
    assert repo.files["model.safetensors"] == before["model.safetensors"]


@pytest.mark.parametrize(
    ("args", "code", "said"),
    [
        (["model", "conta/m", "nowhere"], 1, "no model folder"),
        (["model", "conta/m", "model/adapter"], 1, "not a finished louvor model"),
        (["model", "model"], 2, "name the repository first"),
        (["dataset", "conta/d", "model"], 1, "not a built corpus"),
        (["model", "conta/m", "model", "--dry-run", "model"], 2, "not empty"),
        (["model", "m", "model", "--dry-run", "dry"], 2, "ACCOUNT/m"),
        (["dataset", "conta/d", "--i"], 2, "unrecognized"),
    ],
)
def test_a_wrong_request_creates_nothing(cli, hub, model, monkeypatch, args, code, said):
    monkeypatch.chdir(model.parent)
    done = cli("publish", *args)
    assert done.code == code
    assert said in done.err
    assert hub.repos == {}
    assert not (model.parent / "dry").exists()
