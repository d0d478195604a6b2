"""The page in Chromium, on a phone's screen, as a worship leader uses it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from louvor.results.wording import label_name
from louvor.songs.columns import value_of
from louvor.songs.readers import read_songs

MARKUP = '<img src=x onerror="window.ran=1"> {{7*7}} ${7*7} <b>forte</b>'
expect.set_options(timeout=30_000)


@pytest.fixture
def visit(browser, url):
    """Open the page as a new visitor. At the end, none may have left the host or overflowed the screen."""
    pages, faults = [], []

    def open_page(locale="pt-BR"):
        page = browser.new_context(locale=locale, viewport={"width": 360, "height": 740}).new_page()
        own = (url, "data:", "blob:", "about:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("pageerror", faults.append)
        page.goto(url)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        assert page.evaluate("[document.documentElement.scrollWidth, window.ran]") == [360, None]
        page.context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send(page, tab, name, *paths):
    page.get_by_role("tab", name=tab).click()
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(paths)


def download(page, name, folder):
    with page.expect_download() as saving:
        button(page, name).click()
    saving.value.save_as(folder / saving.value.suggested_filename)
    return folder / saving.value.suggested_filename


def test_one_song(visit, classifier, songs):
    page, expected = visit(), classifier(songs[1].text, explain=True)
    button(page, songs[1].title).click()
    expect(page.locator(".verdict h2")).to_have_text(label_name(expected.label, "pt"))
    expect(page.locator(".verdict h2")).to_be_in_viewport()
    expect(page.locator(".stanza")).to_have_count(2)  # the refrain is shown once
    assert {word.lower() for word in page.locator(".stanza mark").all_inner_texts()} == set(
        expected.explanation.words
    )
    expect(page.locator("#foot")).to_contain_text("não é um juízo sobre o valor")

    page.locator("#language").get_by_text("EN").click()
    expect(page.locator(".verdict")).to_contain_text("Chance of worship")
    page.get_by_label("Lyrics, in Portuguese").fill(f"{songs[1].text}\n{MARKUP} __i18n__")
    button(page, "Analyse").click()
    expect(page.locator(".verdict")).to_contain_text("forte")
    expect(page.locator(".verdict img, .stanza b")).to_have_count(0)
    page.get_by_label("Lyrics, in Portuguese").fill("G D Em C")
    button(page, "Analyse").click()
    expect(page.locator(".verdict")).to_contain_text("chords only")


def test_a_repertoire_is_corrected_and_downloaded_unseen_by_another_visitor(visit, table, songs, tmp_path):
    page, other = visit(), visit("en-US")
    (tmp_path / "hinário.pdf").write_bytes(b"%PDF-1.4")
    mine = [replace(songs[0], title=MARKUP), *songs[1:4]]
    send(page, "Repertório", "Adicionar arquivos", tmp_path / "hinário.pdf", table(mine))
    titles = page.locator("#table [aria-expanded]")
    expect(titles).to_have_text([song.title for song in mine])
    expect(page.locator("#summary")).to_contain_text("hinário.pdf: PDF não é lido")

    send(other, "Repertoire", "Add files", table(songs[9:10], "theirs.csv"))
    expect(other.locator("#table [aria-expanded]")).to_have_text([songs[9].title])

    page.locator("[data-value=title]").click()
    expect(titles.nth(1)).to_have_text("Mesa posta")
    titles.nth(1).click()
    expect(page.locator("#table .verdict")).to_contain_text(songs[3].text.splitlines()[0])
    button(page, "Não Adoração").click()
    expect(page.locator("#summary")).to_contain_text("Revisadas por você: 1")
    for name in ("Baixar CSV", "Baixar planilha (xlsx)"):
        saved = list(read_songs(download(page, name, tmp_path)))
        assert [value_of(song, "label_source") for song in saved] == ["model", "model", "model", "people"]
        assert [(song.title, song.text) for song in saved] == [(song.title, song.text) for song in mine]

    page.get_by_placeholder("Buscar por título").fill("serras")
    expect(titles).to_have_text([songs[1].title])
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page, "Limpar lista").click()
    assert len(list(read_songs(download(page, "Baixar CSV", tmp_path)))) == len(mine)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Limpar lista").click()
    expect(page.locator("#table")).to_be_hidden()

    button(page, "Ver com músicas inventadas").click()
    expect(page.locator("#summary")).to_contain_text(f"{len(songs)} de {len(songs)}")
    expect(page.get_by_placeholder("Buscar por título")).to_have_value("")
    send(page, "Repertório", "Adicionar arquivos", table(songs[5:6], "outra.csv"))
    expect(titles).to_have_text([songs[5].title])


def test_trends(visit, table, songs, tmp_path):
    page = visit()
    send(page, "Tendências", "Enviar músicas com ano", table([replace(songs[0], year=None)], "sem ano.csv"))
    expect(page.locator("#study")).to_contain_text("Nenhuma música pôde ser estudada (sem ano: 1")
    send(page, "Tendências", "Enviar músicas com ano", table([replace(songs[0], author=MARKUP), *songs[1:]]))
    report = page.frame_locator("#study iframe")
    expect(report.locator("body")).to_contain_text(MARKUP)
    expect(report.locator("img").first).to_be_visible()
    assert 'lang="pt"' in download(page, "Baixar o relatório", tmp_path).read_text(encoding="utf-8")
