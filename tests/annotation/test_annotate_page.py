import pytest
from playwright.sync_api import expect

from louvor.annotation.consensus import read_judgements
from louvor.annotation.ordering import least_sure_first, reference_label
from louvor.app import annotate, serving
from louvor.app.annotate import Request
from louvor.corpus.own_songs import SAMPLE
from louvor.inference.classifier import Classifier

MARKUP = '<img src=x onerror="window.ran=1"> ${window.ran=1} {{7*7}}'
expect.set_options(timeout=30_000)


@pytest.fixture
def start(cli, database, monkeypatch):
    """Run `louvor annotate` up to the point of serving, and give its desk."""

    def run(*args):
        desks = []
        with monkeypatch.context() as patch:
            patch.setattr(annotate, "build", desks.append)
            patch.setattr(serving, "serve", lambda *_, **__: None)
            result = cli("annotate", *args, "--db", database.path)
        assert result.code == 0, result.err
        return desks[0]

    return run


@pytest.fixture
def visit(page):
    served = []

    def open_page(desk):
        served.append(annotate.build(desk))
        page.goto(serving.serve(served[0], block=False))
        page.locator("#name").fill("annotator 9")
        return served[0]

    yield open_page
    served[0].close()


def ready(page, text):
    expect(page.locator(".desk")).to_contain_text(text)
    expect(page.locator(".desk")).to_have_attribute("aria-busy", "false")


def test_labelling_by_keyboard(page, visit, start, database, judge, songs, table):
    songs[0].text += f"\n{MARKUP}"
    judge(songs[0], 0, comment=f"segredo {MARKUP}")
    rows = ([song.id, f"Título {MARKUP}", song.text] for song in songs[:3])
    desk = start(table(["id", "title", "text"], *rows), "--order", "given", "--overlap", 1)
    received = []
    page.on("response", lambda response: received.append(response))
    blocks = visit(desk)
    page.keyboard.press("Enter")
    ready(page, "Answered: 0")
    texts = "".join(one.text() for one in received if one.request.resource_type in ("document", "fetch"))
    assert "lavrador" in texts
    assert not any(hidden in texts for hidden in ("segredo", "chance of worship", "Título"))

    page.keyboard.type("c1 não sei, 0 up")
    page.keyboard.press("Escape")
    assert len(database.judgements()) == 1
    # The second press comes the instant that the next song appears.
    page.evaluate(
        """new MutationObserver((_, observer) => {
            observer.disconnect();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
        }).observe(document.querySelector(".desk"), { childList: true })"""
    )
    page.keyboard.type("11")
    ready(page, "Answered: 1")
    assert [(one.label, one.comment) for one in database.judgements()[1:]] == [(1, "1 não sei, 0 up")]
    expect(page.locator(".last")).to_contain_text(f"segredo {MARKUP}")
    expect(page.locator(".last")).to_contain_text("chance of worship")
    expect(page.locator("mark").first).to_have_text("Senhor")

    page.keyboard.press("u")
    ready(page, "Answered: 0")
    page.get_by_role("button", name="Português").click()
    ready(page, "Respondidas: 0")
    expect(page.locator("#comment")).to_have_value("1 não sei, 0 up")
    page.keyboard.press("0")
    ready(page, "Respondidas: 1")
    page.reload()
    ready(page, "Respondidas: 1")
    assert read_judgements(database.path)() == {songs[0].id: 0}

    blocks.close()
    page.keyboard.press("1")
    ready(page, "O servidor não confirmou")
    assert page.evaluate("window.ran") is None


def test_practice_gives_feedback_and_counts_for_nothing(page, visit, start, database, songs, table):
    rows = ([reference_label(song), song.text] for song in songs[:2])
    visit(start(SAMPLE, "--practice", table(["label", "text"], *rows)))
    page.get_by_role("button", name="Practise").click()
    for before, feedback in (("Answered: 0", "✗ Not the same"), ("Is its central theme", "✓ Same as")):
        ready(page, before)
        page.keyboard.press("1")
        ready(page, feedback)
        page.keyboard.press("Enter")
        expect(page.locator(".feedback")).to_have_count(0)
    ready(page, "1 of 2 match")
    assert database.judgements() == []


def test_passing_a_song_over_reveals_nothing(start, judge, songs, queue):
    judge(songs[0], 0, comment="segredo")
    html = start(SAMPLE).respond(Request(action="answer", stage="label", name="b", song=next(iter(queue))))
    assert "answer saved" in html
    assert not any(hidden in html for hidden in ("segredo", "chance of worship", songs[0].title))


def test_a_name_is_one_person_however_it_is_typed(start, judge, songs):
    judge(songs[0], 0)
    assert "Answered: 1" in start(SAMPLE).respond(Request(stage="label", name=" ANNOTATOR  1"))


def test_the_orders(start, songs, table):
    def ids(*args):
        return [song.id for song in start(*args, "--size", 9).rounds["label"].songs.values()]

    scores = [found.p_worship for found in Classifier().predict(song.text for song in songs)]
    assert ids(SAMPLE, "--order", "unsure") == [song.id for song in least_sure_first(songs, scores)[:9]]
    review = table(["id", "suspicion", "text"], *([song.id, 0.9, song.text] for song in songs))
    assert ids(review) == [song.id for song in songs[:9]] != ids(SAMPLE)


@pytest.mark.parametrize(
    ("args", "code"),
    [([], 2), ([SAMPLE, "--overlap", "20"], 2), (["missing.csv"], 1), (["--export", "a.csv"], 1)],
)
def test_a_mistake_leaves_no_file_behind(cli, tmp_path, monkeypatch, args, code):
    monkeypatch.chdir(tmp_path)
    assert cli("annotate", *args).code == code
    assert list(tmp_path.iterdir()) == []
