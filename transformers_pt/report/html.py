"""One self-contained page, whose security policy admits its own style and script and nothing else."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.discussion import Comment
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import (
    comparison,
    excerpts,
    headline,
    map_wording,
    markup,
    page_data,
    prose,
    ranges,
    safety,
    subject_wording,
    wording,
)
from transformers_pt.report.publishing import published

_STYLES = (
    "page.css",
    "bar.css",
    "report.css",
    "comment.css",
    "map.css",
    "groups.css",
    "browser.css",
    "print.css",
)
_MOST_WITH_ENTRIES = 3_000_000  # characters; past this, the lists stand in for the frames' entries
_MOST_GROUPS = 100  # that are drawn, for all the discussions together
_DATA = "the data goes here"
_SCRIPTS = ("depth.js", "printing.js", "listing.js", "browser.js")


def render(results: Sequence[Result], *, embedded: bool = False, index: str = "") -> str:
    """`index` is the address of a batch's page of all its discussions."""
    results, quoted = published(results), set[tuple[int, str]]()

    def quote(at: int, comment: Comment) -> str:
        quoted.add((at, comment.id))
        return opens(id=safety.one_line(comment.id))

    def body(held: list[int | None], lean: bool) -> str:
        quoted.clear()
        values: dict[str, Any] = {
            "results": results,
            "index": index,
            "quote": quote,
            "held": held,
            "lean": lean,
        }
        values["most_groups"] = max(4, _MOST_GROUPS // max(1, len(results)))
        return document("page.html", _STYLES, _SCRIPTS, embedded=embedded, data=_DATA, **values)

    whole: list[int | None] = [None] * len(results)
    page = body(whole, False)
    if lean := len(page) > _MOST_WITH_ENTRIES and len(results) > 1:
        page = body(whole, lean)
    data = page_data.data(results, quoted, len(page.encode()))
    before, _, after = (page if data.held == whole else body(data.held, lean)).rpartition(_DATA)
    return before + safety.printable(data.text) + after


def opens(**filters: object) -> Markup:
    """The attributes of a link that lists the comments which pass the `filters`."""
    query = urlencode({name: safety.printable(str(value)) for name, value in filters.items()})
    return Markup('href="#comments" aria-haspopup="dialog" data-show="{}"').format(query)


def document(
    template: str, styles: Sequence[str], scripts: Sequence[str], *, embedded: bool = False, **values: object
) -> str:
    page = templates().get_template(template)
    style, script = "\n".join(map(_asset, styles)), "\n".join(['"use strict";', *map(_asset, scripts)])
    base = "about:" if embedded else "'none'"
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; img-src data:; "
        f"form-action 'none'; base-uri {base}"
    )
    assets = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    return safety.printable(page.render(embedded=embedded, **assets, **values)) + "\n"


def embed(results: Sequence[Result]) -> str:
    """The page in a frame of its own, which keeps its styles, ids and script from a notebook's."""
    return (
        '<iframe title="Summary by frame" sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox"'
        ' style="box-sizing:border-box;width:100%;height:720px;border:1px solid #8884;resize:vertical"'
        f' srcdoc="{escape(render(results, embedded=True))}"></iframe>'
    )


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("transformers_pt.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording,
        map_wording=map_wording,
        subject_wording=subject_wording,
        excerpts=excerpts,
        headline=headline,
        comparison=comparison,
        is_withheld=page_data.is_withheld,
        map_of=map_of,
        opens=opens,
        prose=prose,
        ranges=ranges,
        drawn=markup.drawn,
        parse=prose.parse,
        word_count=prose.word_count,
    )
    environment.filters.update(web_address=safety.web_address)
    environment.tests["argument_map"] = lambda result: isinstance(result, ArgumentMap)
    return environment


def _asset(name: str) -> str:
    return (files("transformers_pt.report") / "templates" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
