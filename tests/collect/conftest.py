"""Loopback stand-ins for MusicBrainz, Spotify and LRCLIB, on a clock that only sleeping moves."""

import base64
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit
from uuid import NAMESPACE_DNS, uuid5

import pytest

from louvor.corpus.own_songs import SAMPLE
from louvor.songs.text import plain

PHRASE = r'"((?:[^"\\]|\\.)*)"'
LYRICS = [json.loads(line)["text"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


def holds(text, wanted):
    return f" {plain(wanted)} " in f" {plain(text)} "


class Services:
    """The three services' records, and every request. `fault(request)` may give a reply of its own."""

    secret = "invented-secret-123"
    html = "<html><body><h1>Bad Gateway</h1></body></html>"
    lyrics = LYRICS

    def __init__(self):
        self.recordings, self.uploads, self.albums, self.requests, self.tokens = [], [], [], [], []
        self.now, self.throttled, self.last = 0.0, 0, {}
        self.strict = True
        self.fault = lambda request: None

    def sleep(self, seconds):
        self.now += seconds

    def asked(self, prefix):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def fail(self, prefix, *replies):
        """Give `replies` to the next requests under `prefix`."""
        waiting = list(replies)
        self.fault = lambda request: waiting.pop(0) if waiting and request.path.startswith(prefix) else None

    def record(self, title, date=None, artist="Grupo A", who=None, **more):
        names = [artist] if isinstance(artist, str) else artist
        credits = [
            {"name": n, "artist": {"id": str(uuid5(NAMESPACE_DNS, who or n)), "name": n}} for n in names
        ]
        dated = {} if date is None else {"first-release-date": date}
        found = {"id": f"r{len(self.recordings)}", "score": "100", "title": title, "artist-credit": credits}
        self.recordings.append(found | dated | more)

    def upload(self, title, text, artist="Grupo A", **more):
        found = {"id": len(self.uploads) + 1, "trackName": title, "artistName": artist, "albumName": None}
        found |= {"duration": None, "instrumental": False, "plainLyrics": text, "syncedLyrics": None}
        self.uploads.append(found | more)

    def album(self, date, titles, artist="Grupo A", who=None):
        key, artists = f"al{len(self.albums)}", [{"id": who or artist.replace(" ", ""), "name": artist}]
        tracks = [{"id": f"{key}t{n}", "name": title, "artists": artists} for n, title in enumerate(titles)]
        self.albums.append(({"id": key, "name": "Disco", "release_date": date, "artists": artists}, tracks))

    def answer(self, request):
        self.requests.append(request)
        _, service, path = request.path.split("/", 2)
        gap, self.last[service] = self.now - self.last.get(service, -9), self.now
        if not request.headers.get("User-Agent", "").startswith("louvor/"):
            return 403, self.html
        if self.strict and gap < {"musicbrainz": 1, "lrclib": 0.5}.get(service, 0):
            self.throttled += 1
            return 503 if service == "musicbrainz" else 429, {"error": "rate limit"}
        return self.fault(request) or getattr(self, service)(path, request.query, request)

    def musicbrainz(self, path, query, request):
        lucene, limit, offset = query["query"], int(query["limit"]), int(query["offset"])
        bare = re.sub(rf"(?:recording|artist):{PHRASE}|arid:[\w-]+", "", lucene)
        if limit > 100 or query["fmt"] != "json" or not re.fullmatch(r"(?: AND | OR |[()])*", bare):
            return 400, {"error": "invalid query"}
        terms = re.findall(rf"(recording|artist):{PHRASE}", lucene)

        def matches(one):
            credits = one["artist-credit"]
            if lucene.startswith("arid:"):
                return any(credit["artist"]["id"] == lucene[5:] for credit in credits)
            credited = " & ".join(credit["name"] for credit in credits)
            titled = all(holds(one["title"], text) for field, text in terms if field == "recording")
            return titled and any(holds(credited, text) for field, text in terms if field == "artist")

        found = list(filter(matches, self.recordings))
        return 200, {"count": len(found), "offset": offset, "recordings": found[offset : offset + limit]}

    def lrclib(self, path, query, request):
        same = holds if path == "api/search" else lambda a, b: plain(a) == plain(b)
        found = [
            one
            for one in self.uploads
            if same(one["trackName"], query["track_name"]) and same(one["artistName"], query["artist_name"])
        ]
        if path == "api/search":
            return 200, found[:20]
        return (200, found[0]) if found else (404, {"name": "TrackNotFound", "statusCode": 404})

    def accounts(self, path, query, request):
        basic = "Basic " + base64.b64encode(f"client:{self.secret}".encode()).decode()
        if request.headers["Authorization"] != basic or request.body != b"grant_type=client_credentials":
            return 400, {"error": "invalid_client", "error_description": request.headers["Authorization"]}
        self.tokens.append(f"invented-token-{len(self.tokens)}")
        return 200, {"access_token": self.tokens[-1], "expires_in": 3600}

    def spotify(self, path, query, request):
        if not self.tokens or request.headers["Authorization"] != f"Bearer {self.tokens[-1]}":
            return 401, {"error": {"status": 401, "message": "The access token expired"}}
        limit, offset = int(query["limit"]), int(query.get("offset", 0))
        if limit > (50 if path.endswith("/tracks") else 10) or offset > 1000:
            return 400, {"error": {"status": 400, "message": "Invalid limit"}}
        items = self._spotify_items(path, query) if query.get("market") == "BR" else []
        following = f"{self.url}/elsewhere/next" if offset + limit < len(items) else None
        page = {"items": items[offset : offset + limit], "total": len(items), "next": following}
        return 200, {f"{query['type']}s": page} if path == "search" else page

    def _spotify_items(self, path, query):
        if path.startswith("artists/"):
            return [album for album, _ in self.albums if album["artists"][0]["id"] == path.split("/")[1]]
        if path.startswith("albums/"):
            return next(tracks for album, tracks in self.albums if album["id"] == path.split("/")[1])
        filters = {
            name: text or year for name, text, year in re.findall(r'(\w+):(?:"([^"]*)"|(\d+))', query["q"])
        }
        albums = [
            (album, tracks)
            for album, tracks in self.albums
            if ("artist" not in filters or holds(album["artists"][0]["name"], filters["artist"]))
            and album["release_date"].startswith(filters.get("year", ""))
            and filters.get("genre", "gospel") == "gospel"
        ]
        if query["type"] == "artist":
            return list({album["artists"][0]["id"]: album["artists"][0] for album, _ in albums}.values())
        return [
            track | {"album": album}
            for album, tracks in albums
            for track in tracks
            if "track" not in filters or holds(track["name"], filters["track"])
        ]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            path=url.path, query=dict(parse_qsl(url.query)), headers=self.headers, body=body
        )
        status, reply, *headers = self.server.services.answer(request)
        if status is None:  # the connection drops
            return
        self.send_response(status)
        for name, value in dict(*headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def services(monkeypatch, tmp_path):
    """Used by every test here, so that none can reach a real service."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.services = services = Services()
        services.url, services.cache = f"http://127.0.0.1:{server.server_port}", tmp_path / "cache"
        for name in ("musicbrainz", "lrclib", "spotify", "spotify_accounts"):
            monkeypatch.setenv(f"LOUVOR_{name.upper()}_URL", f"{services.url}/{name.split('_')[-1]}")
        monkeypatch.setenv("SPOTIFY_CLIENT_ID", "client")
        monkeypatch.setenv("SPOTIFY_CLIENT_SECRET", services.secret)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("louvor.collect.service.sleep", services.sleep)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield services
        server.shutdown()


@pytest.fixture
def collect(cli, services):
    """Run `louvor collect`. The result's `rows` are those on standard output."""

    def run(*args):
        to_file = "-o" in args
        result = cli("collect", *args, "--cache", services.cache, *([] if to_file else ["--format", "jsonl"]))
        result.rows = [json.loads(line) for line in result.out.splitlines()]
        result.years = {row["title"]: row["year"] for row in result.rows}
        return result

    return run
