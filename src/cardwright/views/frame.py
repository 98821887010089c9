"""The frame and the look of a page that stands alone."""

from __future__ import annotations

import re
from pathlib import Path

from cardwright.support.markup import Markup, html, tag
from cardwright.support.wording import harmless


def page(title: str, *body: Markup) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),
        tag("title", title),
    )
    return harmless(f"<!doctype html>\n{html(tag('html', head, tag('body', body), lang='en'))}\n")


def styled(*body: Markup) -> Markup:
    style = Path(__file__).with_name("sheet.css").read_text(encoding="utf-8")
    return tag("style", style), tag("div.cw", body)


def with_red_suits(text: str) -> Markup:
    parts = enumerate(re.split(r"(\w*[♥♦])", text))
    return [tag("span.red", part) if number % 2 else part for number, part in parts]
