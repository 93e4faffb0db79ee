import pytest
from made_summaries import debate

from transformers_pt.report import Report


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page from a file. Afterwards it must have made no request and logged no error."""
    path = tmp_path / "report.html"
    pages, requests, errors = [], [], []

    def open_page(html=None, **options):
        path.write_text(html or Report([debate()]).render("html"), encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert (set(requests), errors) == ({path.as_uri()}, [])
