"""The frame and the look of a page that stands alone."""

from __future__ import annotations

from html import escape

from cardwright.support.wording import harmless

_STYLE = """
.cw { font: 16px/1.5 Georgia, serif; color: #1b1b1b; background: #fff; max-width: 48rem;
      margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
.cw h1 { margin: 0; font-size: 1.8em; line-height: 1.2 }
.cw h2 { font-size: 1.15em; margin: 1.1em 0 .3em; color: #1f3a5f; border-bottom: 1px solid #d5dae1;
         break-after: avoid }
.cw p { margin: .45em 0 }
.cw .quiet, .cw figcaption, .cw .patter { color: #55606e; font-size: .88em }
.cw .idea { font-weight: 600 }
.cw .effect { font-size: 1.1em; font-style: italic }
.cw .do { display: flex; gap: .5em; margin: .15em 0; break-inside: avoid }
.cw .do b { flex: none; min-width: 1.3em; color: #1f3a5f }
.cw .patter { font-style: italic }
.cw .in1 { margin-left: 1.8rem } .cw .in2 { margin-left: 3.6rem } .cw .in3 { margin-left: 5.4rem }
.cw figure { margin: .6em 0; break-inside: avoid; overflow-x: auto }
.cw svg { display: block; max-width: 100%; height: auto }
.cw table { border-collapse: collapse; font: .85em sans-serif; overflow-wrap: normal }
.cw th, .cw td { border: 1px solid #c4cbd4; padding: .2em .55em; text-align: center }
.cw th { background: #eef1f5; font-weight: normal } .cw th:first-child { text-align: left }
.cw summary { cursor: pointer; color: #1f3a5f; margin-top: 1em }
.cw .step { display: grid; grid-template-columns: 2rem minmax(0, 1fr); padding: .3em 0;
            border-top: 1px solid #d5dae1; break-inside: avoid }
.cw .red { color: #c62828 }
.cw .facts { color: #1f3a5f; font-size: .95em }
.cw pre { font-size: .78em; line-height: 1.3; white-space: pre-wrap; margin: 0 }
@media print {
  .cw { font-size: 10pt; line-height: 1.35; max-width: none; padding: 0; print-color-adjust: exact }
  .cw details:not([open]) { display: none }
  .cw svg { zoom: .85 }
  .cw pre { columns: 2; font-size: 7.5pt; break-inside: avoid }
}
@page { size: A4; margin: 15mm }
"""


def page(title: str, body: str) -> str:
    return harmless(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title></head><body>{body}</body></html>\n"
    )


def styled(body: str) -> str:
    return f'<style>{_STYLE}</style><div class="cw">{harmless(body)}</div>'
