"""A comparison as a piece of HTML. It sets no colours, so it suits light and dark themes."""

import base64
from html import escape

from .._scenes import Caption, Listing

_SIDE_BY_SIDE = "display: flex; flex-wrap: wrap; gap: 1.5em; align-items: flex-start"
_LISTING = "margin: 0.3em 0 1em; padding: 0; max-height: 20em; overflow: auto"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def picture_with_listings(svg: str, caption: Caption) -> str:
    # A notebook that is not yet trusted removes an <svg> element, but keeps an <img>.
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    description = " ".join([f"{caption.verdict}.", *caption.findings])
    picture = f'<img src="{source}" alt="{escape(description)}">'
    listings = "".join(map(_listing, caption.listings))
    return f'<div style="{_SIDE_BY_SIDE}">{picture}<div style="min-width: 0">{listings}</div></div>'


def _listing(listing: Listing) -> str:
    text = "\n".join(listing.lines)
    return f'<b>{escape(listing.heading)}</b><pre style="{_LISTING}">{escape(text)}</pre>'
