import re
import subprocess
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fondly.edits import marking, writing
from fondly.errors import FondlyError
from fondly.export import html
from fondly.export.markdown import escape, write_markdown
from fondly.export.pdf import write_pdf
from tests.browser import chromium

NAME, NOTE = "<b>Zoë</b> & [co](x)", '<img src="http://127.0.0.1:9/x">\n# *Cold* water'


@pytest.fixture
def diary(household):
    household.register(NAME)
    household.photo("2023-12-31 23:04", size=(1500, 2000))
    household.photo("2024-05-17 10:00", {NAME: "happiness"})
    household.video("2024-05-17 16:00", {75.0: {"a": "happiness"}})
    household.edit(writing.write, date(2024, 5, 17), title="The <lake>", note=NOTE)
    household.settle()
    return household


def test_the_html_diary_works_offline_on_a_phone(diary, tmp_path):
    index = html.write_html(diary.pages(), tmp_path / "out", diary.store)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 2400})
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(index.as_uri())
        page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [320] * 3
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        text = page.inner_text("body")
    assert all(url.startswith("file:") for url in requested)
    for words in (NAME, NOTE, "The <lake>", "Lots of smiles", "1:15 into a video", "Sunday 31 December 2023"):
        assert words in text


def test_exporting_again_removes_what_was_hidden_and_nothing_else(diary, tmp_path, monkeypatch):
    monkeypatch.setattr(html, "FULL_PAGE", 1)
    out = tmp_path / "out"
    html.write_html(diary.pages(), out, diary.store)
    assert 'href="2023.html#year-2023"' in (out / "index.html").read_text()
    (out / "pictures" / "mine.jpg").touch()
    old, *rest = diary.picks()
    diary.edit(marking.set_mark, old, "hidden", True)
    html.write_html(diary.pages(), out, diary.store)
    assert {file.stem for file in out.rglob("*.jpg")} == {"mine", *rest}
    assert [file.name for file in out.glob("*.html")] == ["index.html"]


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (html.write_html, "index.html"),
        (html.write_html, "pictures/a.jpg"),
        (write_markdown, "diary.md"),
        (write_pdf, "diary.pdf"),
    ],
)
def test_a_file_that_is_not_ours_is_never_replaced(diary, tmp_path, write, name):
    theirs = tmp_path / "out" / name
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    with pytest.raises(FondlyError, match="in the way"):
        write(diary.pages(), tmp_path / "out", diary.store)
    assert [path.read_text() for path in (tmp_path / "out").rglob("*") if path.is_file()] == ["mine"]


def test_markdown_shows_its_pictures_and_no_markup_of_the_users(diary, tmp_path):
    file = write_markdown(diary.pages(), tmp_path / "out", diary.store)
    rendered = MarkdownIt().render(file.read_text())
    assert set(re.findall(r"<(\w+)", rendered)) == {"h1", "h2", "p", "img"}
    assert [(file.parent / src).is_file() for src in re.findall(r'<img src="([^"]+)"', rendered)] == [
        True
    ] * 3


@given(st.text("ab1 .)-+=#*_`[]()<>&;!\\|~", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    opening, inline, _ = MarkdownIt().parse(escape(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", " ".join(text.split()))]


def test_the_pdf_holds_the_words_and_says_which_it_could_not_print(diary, tmp_path):
    file, remarks = write_pdf(diary.pages(), tmp_path, diary.store)
    text = subprocess.run(["pdftotext", file, "-"], capture_output=True, text=True, check=True).stdout
    assert all(words in text for words in ("The <lake>", "Zoë", "# *Cold* water"))
    assert remarks == []
    diary.edit(writing.write, date(2024, 5, 17), title="湖", note=None)
    assert "湖" in write_pdf(diary.pages(), tmp_path, diary.store)[1][0]
