"""A stand-in for the Hub on loopback, which the real client talks to, and small folders to publish."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from huggingface_hub import constants

TOKENS = {"hf_writer": "write", "hf_reader": "read"}
OWNERS = ("conta", "igreja")  # the user, and an organisation that they belong to
LARGE = (".safetensors", ".onnx", ".parquet")
COMMIT = "c0" * 20
REPO = r"(?P<repo>[\w.-]+/[\w.-]+?)"


@dataclass
class Repo:
    private: bool
    sdk: str | None = None
    files: dict = field(default_factory=lambda: {".gitattributes": b""})
    commits: int = 0


class Hub(ThreadingHTTPServer):
    """Repositories in memory, by kind and name. `fail` maps a step to a status, or to None to hang up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.fail, self.steps, self.xorbs = {}, {}, {}, [], []


class Handler(BaseHTTPRequestHandler):
    ROUTES = (
        ("whoami", "GET /api/whoami-v2"),
        ("create", "POST /api/repos/create"),
        ("validate", "POST /api/validate-yaml"),
        ("info", rf"GET /api/(?P<kind>\w+)s/{REPO}(/revision/\w+)?"),
        ("may_write", rf"GET /api/(?P<kind>\w+)s/{REPO}/auth-check/write"),
        ("tree", rf"GET /api/(?P<kind>\w+)s/{REPO}/tree/\w+"),
        ("preupload", rf"POST /api/(?P<kind>\w+)s/{REPO}/preupload/main"),
        ("commit", rf"POST /api/(?P<kind>\w+)s/{REPO}/commit/main"),
        ("batch", rf"POST /((?P<kind>dataset|space)s/)?{REPO}\.git/info/lfs/objects/batch"),
        ("store", r"PUT /storage/(?P<oid>\w+)"),
        ("xet_token", rf"GET /api/(?P<kind>\w+)s/{REPO}/xet-write-token/main"),
        ("xorb", r"POST /storage/v1/xorbs/.+"),
        ("shard", r"POST /storage(/v1)?/shards"),
        ("resolve", rf"(GET|HEAD) /((?P<kind>dataset|space)s/)?{REPO}/resolve/\w+/(?P<path>.+)"),
    )

    def handle_any(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        line = f"{self.command} {unquote(urlsplit(self.path).path)}"
        step, self.match = next(
            ((s, m) for s, route in self.ROUTES if (m := re.fullmatch(route, line))), (0, 0)
        )
        if not step:
            return self.send(404)
        self.server.steps.append(step)
        self.role = TOKENS.get(self.headers.get("Authorization", "").removeprefix("Bearer "))
        if step in self.server.fail:
            status = self.server.fail[step]
            return status and self.send(status, {"error": f"no {step} today"})
        if not self.role and not self.path.startswith("/storage"):
            return self.send(401, {"error": "Invalid credentials in Authorization header"})
        if "repo" in self.match.groupdict():
            self.repo = self.server.repos.get((self.match["kind"] or "model", self.match["repo"]))
            if not self.repo:
                return self.send(404, headers={"X-Error-Code": "RepoNotFound"})
        return getattr(self, step)()

    do_GET = do_HEAD = do_POST = do_PUT = handle_any

    def send(self, status, value=None, headers=()):
        data = value if isinstance(value, bytes) else json.dumps({} if value is None else value).encode()
        self.send_response(status)
        for header in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **dict(headers),
        }.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        pass

    def whoami(self):
        auth = {"accessToken": {"role": self.role}}
        self.send(200, {"name": OWNERS[0], "orgs": [{"name": OWNERS[1]}], "auth": auth})

    def create(self):
        asked = json.loads(self.body)
        key = kind, name = asked["type"], f"{asked['organization']}/{asked['name']}"
        status = 409 if key in self.server.repos else 200
        self.server.repos.setdefault(key, Repo(asked.get("visibility") == "private", asked.get("sdk")))
        self.send(status, {"url": f"{self.server.url}/{'' if kind == 'model' else kind + 's/'}{name}"})

    def validate(self):
        assert isinstance(yaml.safe_load(json.loads(self.body)["content"].split("---\n")[1]), dict)
        self.send(200)

    def info(self):
        siblings = [{"rfilename": name} for name in self.repo.files]
        self.send(
            200, {"id": self.match["repo"], "private": self.repo.private, "sha": COMMIT, "siblings": siblings}
        )

    def may_write(self):
        mine = self.match["repo"].split("/")[0] in OWNERS
        self.send(*((200,) if mine else (403, {"error": "You have read access only"})))

    def tree(self):
        files = self.repo.files.items()
        self.send(
            200, [{"type": "file", "path": name, "size": len(data), "oid": COMMIT} for name, data in files]
        )

    def preupload(self):
        files = json.loads(self.body)["files"]
        for file in files:
            file.update(uploadMode="lfs" if file["path"].endswith(LARGE) else "regular", shouldIgnore=False)
        self.send(200, {"files": files})

    def batch(self):
        objects = json.loads(self.body)["objects"]
        for blob in objects:
            if blob["oid"] not in self.server.blobs:
                blob["actions"] = {"upload": {"href": f"{self.server.url}/storage/{blob['oid']}"}}
        self.send(200, {"transfer": "basic", "objects": objects})

    def store(self):
        assert hashlib.sha256(self.body).hexdigest() == self.match["oid"]
        self.server.blobs[self.match["oid"]] = self.body
        self.send(200)

    def xet_token(self):
        url, end = f"{self.server.url}/storage", 2**32
        headers = {"X-Xet-Cas-Url": url, "X-Xet-Access-Token": "xet", "X-Xet-Token-Expiration": end}
        self.send(200, {"casUrl": url, "accessToken": "xet", "exp": end}, headers)

    def xorb(self):
        self.server.xorbs.append(len(self.body))
        self.send(200, {"was_inserted": True})

    def shard(self):
        self.send(200, {"result": 1})

    def commit(self):
        files = dict(self.repo.files)
        for line in map(json.loads, self.body.splitlines()[1:]):
            value = line["value"]
            if line["key"] == "deletedFile":
                del files[value["path"]]
            elif line["key"] == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            else:  # Xet's chunks are not put together again, so such a file stands as its checksum
                files[value["path"]] = value["oid"] if self.server.xorbs else self.server.blobs[value["oid"]]
        self.repo.files, self.repo.commits = files, self.repo.commits + 1
        self.send(
            200, {"commitUrl": f"{self.server.url}/{self.match['repo']}/commit/{COMMIT}", "commitOid": COMMIT}
        )

    def resolve(self):
        data = self.repo.files.get(self.match["path"])
        if data is None:
            return self.send(404, headers={"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT})
        return self.send(200, data, {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha256(data).hexdigest()})


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """The stand-in, with this process and its children pointed at it and logged in."""
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "hf" / "token"))
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.setenv("HF_TOKEN", "hf_writer")
        monkeypatch.setenv("HF_HUB_DISABLE_UPDATE_CHECK", "1")
        for name in ("HF_HUB_OFFLINE", "HF_HUB_CACHE", "HF_TOKEN_PATH", "HUGGING_FACE_HUB_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        server.add = lambda kind, name, private: server.repos.setdefault((kind, name), Repo(private))
        yield server
        server.shutdown()


@pytest.fixture
def model(tmp_path):
    """A trained model's folder, with made-up figures, local paths in its records, and stray files."""
    folder, base = tmp_path / "model", str(tmp_path / "my bases" / "encoder")
    (folder / "adapter").mkdir(parents=True)
    score = {"value": 0.875, "low": 0.8, "high": 0.93}
    records = {
        "config.json": {"model_type": "bert", "_name_or_path": base},
        "tokenizer_config.json": {"name_or_path": base, "sep_token": "</s>"},
        "tokenizer.json": {"vocab": ["/", "/a"]},
        "adapter/adapter_config.json": {"base_model_name_or_path": base},
        "training.json": {
            "kind": "train",
            "louvor": "0.1.0",
            "command": f"louvor train {tmp_path}/corpus --base '{base}' --output={folder}",
            "earlier_commands": [f"louvor pretrain {tmp_path}/texts -o '{base}'"],
            "settings": {"base": base, "lora": True},
            "steps": 30,
            "train_songs": 48,
            "validation_songs": 6,
            "sources": {"own": 48},
            "label_sources": {"table": 40, "people": 8},
        },
        "evaluation.json": {
            "format": 1,
            "model": str(folder),
            "data": str(tmp_path / "corpus"),
            "split": "test",
            "songs": 16,
            "held_out": True,
            "seen": {"trained": 0, "selected": 0},
            "label_sources": {"table": 16},
            "metrics": {"accuracy": score, "auc": dict.fromkeys(score)},
            "confusion": [[9, 1], [1, 5]],
            "unsure": None,
            "theme": None,
            "baseline": {"name": "TF-IDF + SVM", "metrics": {"accuracy": score}, "difference": score},
        },
    }
    for name, record in records.items():
        (folder / name).write_text(json.dumps(record))
    (folder / "model.safetensors").write_bytes(hashlib.shake_128(b"weights").digest(12_000_000))
    (folder / "adapter" / "adapter_model.safetensors").write_bytes(b"adapter")
    for stray in (
        "checkpoint.safetensors",
        "songs.csv",
        "notes.json",
        ".env",
        "adapter/README.md",
        "README.md",
    ):
        (folder / stray).write_text(f"private, in {folder}")
    return folder


@pytest.fixture
def files_in():
    """Gives the files under a folder, by relative path."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
