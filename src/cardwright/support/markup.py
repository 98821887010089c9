"""HTML and SVG as trees, so that text is escaped without anyone having to remember it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

Markup: TypeAlias = Element | str | Iterable["Markup"] | None


def tag(selector: str, *content: Markup, **attributes: object) -> Element:
    """`selector` is a name, with classes after dots. In an attribute's name, _ stands for -.

    >>> html(tag("p.quiet", "1 < 2", aria_label='"so"'))
    '<p class="quiet" aria-label="&quot;so&quot;">1 &lt; 2</p>'
    """
    name, *classes = selector.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), f"{value:.1f}" if type(value) is float else str(value))
    _append(element, content)
    return element


def html(*content: Markup) -> str:
    return tostring(tag("x", *content), "unicode", "html")[len("<x>") : -len("</x>")]


def _append(parent: Element, content: Markup) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif not isinstance(content, str):
        for part in content or ():
            _append(parent, part)
    elif len(parent):
        parent[-1].tail = (parent[-1].tail or "") + content
    else:
        parent.text = (parent.text or "") + content
