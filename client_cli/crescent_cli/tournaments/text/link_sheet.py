"""Personal links as a page to print and cut up."""

from collections.abc import Iterable
from html import escape

from crescent_cli.options import _, options
from crescent_cli.rooms.text import is_worth_scanning

_STYLE = """
body { font-family: sans-serif; display: grid; grid-template-columns: repeat(3, 1fr); margin: 0; }
section { border: 1px dashed #888; padding: 4mm; text-align: center; break-inside: avoid; overflow-wrap: anywhere; }
h2 { font-size: 13pt; margin: 1mm 0; }
p { font-size: 9pt; margin: 1mm 0; }
svg { width: 38mm; height: 38mm; }
"""


def _slip(title: str, name: str, link: str) -> str:
    import segno

    picture = ""
    if is_worth_scanning(link):
        picture = segno.make(link, error="m", micro=False).svg_inline(omitsize=True, light="#fff")
    return (
        f'<section><p dir="auto">{escape(title)}</p><h2 dir="auto">{escape(name)}</h2>{picture}'
        f"<p>{escape(link)}</p><p>{escape(_('This link is yours alone, and works once.'))}</p></section>\n"
    )


def link_sheet(title: str, links: Iterable[tuple[str, str]]) -> str:
    slips = "".join(_slip(title, name, link) for name, link in links)
    return (
        f'<!doctype html>\n<html lang="{options.lang}"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}</style><body>\n{slips}</body></html>\n"
    )
