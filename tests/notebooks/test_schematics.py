"""Drawing a pipeline never depends on PyTerrier's documentation site."""

import threading
import zlib

import pyterrier as pt
import pytest
from loopback import Reply, refusing, serve

import transformers_pt as tp
from transformers_pt.stages.schematics import HelpLinks

# Sphinx's format: four lines of header, then the compressed entries.
INDEX = b"#\n" * 4 + zlib.compress(b"pyterrier._ops.RankCutoff py:class 1 cutoff.html -\n")

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def site(monkeypatch, tmp_path):
    """Point a fresh PyTerrier, which may go online, at a documentation site."""

    def use(address):
        links = HelpLinks()
        monkeypatch.setenv("PYTERRIER_HOME", str(tmp_path))
        monkeypatch.delenv("PT_FRAMES_OFFLINE")
        monkeypatch.setattr(pt.documentation, "_BASE_URL", f"{address}/")
        monkeypatch.setattr(pt.documentation, "_cached_objects_inv", None)
        monkeypatch.setattr(pt.documentation, "url_for_class", links)
        return links

    return use


def drawing():
    return (tp.BM25() % 5 + tp.Baseline("length"))._repr_html_()


def test_offline_every_variant_is_drawn_and_nothing_is_fetched(monkeypatch):
    monkeypatch.setattr(pt.documentation, "objects_inv", None)
    discussions = tp.collection("sample").discussions
    for pipeline in [*tp.paper_pipelines(discussions).values(), tp.default_pipeline(discussions)]:
        html = pipeline._repr_html_()
        assert ">Comments<" in html
        assert "carfree" in html
        assert "Discussion(" not in html
    assert pt.documentation.url_for_class.fetching.ident is None


def test_a_site_that_cannot_be_reached_costs_only_the_links(site):
    with refusing() as address:
        links = site(address)
        assert ">% 5<" in drawing()
        links.fetching.join()
        assert address not in drawing()


def test_drawing_does_not_wait_for_the_site_and_has_links_once_it_answers(site):
    drawn = threading.Event()

    def answer(path, query):
        drawn.wait(60)
        return Reply(INDEX)

    with serve(answer) as address:
        links = site(address)
        first = drawing()
        drawn.set()
        links.fetching.join()
    assert address not in first
    assert f"{address}/cutoff.html" in drawing()
