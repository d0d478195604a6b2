"""Spotify: its limits, its tokens, and keeping both credentials and tokens to ourselves."""

import base64
import logging

SPOTIFY = ("--catalogue", "spotify", "--no-lyrics")


def test_albums_and_tracks_are_paged_without_following_links(collect, services):
    services.album("2015-02-03", ["Raiz - Ao Vivo", *(f"Canto {number}" for number in range(60))])
    for number in range(11):
        services.album("2001-05", [f"Single {number}"])
    services.album("1981", ["Raiz"])
    services.album("1970", ["Raiz"], artist="Grupo A Tributo")
    result = collect("songs", "Grupo A", *SPOTIFY)
    assert (result.code, len(result.rows), result.years["Raiz"]) == (0, 72, 1981)
    assert (services.asked("/elsewhere"), len(services.tokens)) == ([], 1)


def test_a_link_tells_namesakes_apart(collect, services):
    services.album("1981", ["Raiz"])
    services.album("1999", ["Outra"], who="other1")
    link = "https://open.spotify.com/artist/other1"
    assert link in collect("songs", "Grupo A", *SPOTIFY).err
    assert collect("songs", f"{link}?si=abc", *SPOTIFY).years == {"Outra": 1999}


def test_a_genre_s_reissues_do_not_pass_for_new_songs(collect, services):
    services.album("1981", ["Raiz"])
    services.album("2010", ["Raiz - Remasterizado", 'Diga "sim": agora'])
    services.album("2011", ["Berço"], artist="Grupo B")
    services.album("2012", ["Diploma"])
    result = collect("songs", "--genre", "gospel", "--years", "2010-2011", *SPOTIFY)
    assert result.years == {'Diga "sim": agora': 2010, "Berço": 2011}
    unknown = collect("songs", "--genre", "nada", *SPOTIFY)
    assert unknown.code == 1
    assert "unknown genre" in unknown.err


def test_a_search_stops_at_its_deepest_page_and_says_so(collect, services):
    services.album("2010", ["Raiz"] * 1100)
    result = collect("songs", "--genre", "gospel", *SPOTIFY)
    assert "only 1,000 tracks" in result.err
    assert max(int(request.query["offset"]) for request in services.asked("/spotify")) == 990
    assert (result.years, result.rows[0]["year_note"][:8]) == ({"Raiz": None}, "doubtful")


def test_an_expired_token_is_renewed_and_no_secret_is_kept(collect, services, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    services.album("1981", ["Raiz"])
    services.upload("Raiz", services.lyrics[0])
    services.fail("/spotify/albums", (401, {"error": {"status": 401}}))
    result = collect("songs", "Grupo A", "--catalogue", "spotify", "-o", tmp_path / "songs.csv")
    assert (result.code, len(services.tokens)) == (0, 2)
    kept = (
        result.err + caplog.text + "".join(p.read_text("utf-8") for p in tmp_path.rglob("*") if p.is_file())
    )
    basic = services.asked("/accounts")[0].headers["Authorization"].split()[1]
    assert not [secret for secret in (services.secret, basic, *services.tokens) if secret in kept]
    assert [request.headers["Authorization"] for request in services.asked("/lrclib")] == [None]


def test_a_redirect_is_not_followed(collect, services):
    services.fail("/spotify", (307, "", {"Location": f"{services.url}/elsewhere/x"}))
    result = collect("songs", "Grupo A", *SPOTIFY)
    assert (result.code, services.asked("/elsewhere")) == (1, [])
    assert "redirect" in result.err


def test_wrong_or_missing_credentials_are_named_and_not_shown(collect, services, monkeypatch):
    monkeypatch.setenv("SPOTIFY_CLIENT_SECRET", "mistyped")
    result = collect("songs", "Grupo A", "Grupo B", *SPOTIFY)
    assert (result.code, len(services.requests), result.err.count("\n")) == (1, 1, 1)
    assert "SPOTIFY_CLIENT_SECRET" in result.err
    assert "mistyped" not in result.err
    assert base64.b64encode(b"client:mistyped").decode() not in result.err
    monkeypatch.delenv("SPOTIFY_CLIENT_SECRET")
    assert collect("songs", "Grupo A", *SPOTIFY).code == 2


def test_a_spent_quota_stops_the_run_and_the_next_resumes(collect, services):
    services.album("1981", ["Raiz"])
    services.fail("/spotify/albums", (429, {"error": {"status": 429, "reason": "QUOTA_EXCEEDED"}}))
    stopped = collect("songs", "Grupo A", *SPOTIFY)
    assert (stopped.code, stopped.out) == (1, "")
    assert "quota is spent" in stopped.err
    assert collect("songs", "Grupo A", *SPOTIFY).years == {"Raiz": 1981}
    assert len(services.asked("/spotify/search")) == len(services.asked("/spotify/artists")) == 1
