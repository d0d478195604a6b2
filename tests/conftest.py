"""Fixtures that every area uses. Tests run offline, on invented lyrics and tiny random models."""

import io
import os
import shutil
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from louvor.cli.main import main

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_ENDPOINT"] = "http://127.0.0.1:9"  # nothing listens there, so no test can reach the Hub
os.environ["HF_HUB_ETAG_TIMEOUT"] = "10"  # the HTTP client overflows on a huge one set by the caller

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process, and give its exit code and output."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*args, stdin=None):
        if stdin is not None:
            data = stdin.encode() if isinstance(stdin, str) else stdin
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def sample_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample") / "corpus"
    assert main(["corpus", "build", "--sample", "-o", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import sync_playwright

    # Only loopback resolves, so a page can't reach out.
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=offline)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory, sample_corpus):
    """A random, cased BERT with a window of 64 tokens and, like BERTimbau, no limit declared in its tokenizer."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    from louvor.corpus.store import load_all

    folder = tmp_path_factory.mktemp("base")
    texts = [song.text for song in load_all(sample_corpus)]
    tokenizer = BertTokenizer(do_lower_case=False).train_new_from_iterator(texts, 900, show_progress=False)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2, "num_hidden_layers": 6}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(tokenizer), max_position_embeddings=64, initializer_range=0.2, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, sample_corpus, tiny_base):
    """`tiny_base`, fine-tuned on the sample. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("trained") / "model"
    assert (
        main(["train", str(sample_corpus), "--base", str(tiny_base), "-o", str(folder), "--epochs", "2"]) == 0
    )
    return folder
