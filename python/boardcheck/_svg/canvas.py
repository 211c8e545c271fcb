"""The elements that all pictures are made of, and the sheet that holds a board and its caption."""

import math
import textwrap
from collections.abc import Iterable
from html import escape

from .._scenes import Caption, Key, Listing, in_use, rows_of

INK = "#1a1a1a"
PAPER = "#fff"
GREY = "#666"
RED = "#b3261e"
PINK = "#fdeceb"
BLUE = "#1a56a8"
GREEN = "#1b6e3a"
PALE_GREEN = "#e2f3e7"
AMBER = "#8a5a00"
PALE_AMBER = "#ffe9b3"
_TONES = {"good": GREEN, "bad": RED, "neutral": INK}

# The room above and left of a board for its labels, and around everything.
MARGIN = 32
_LEAST_WIDTH = 340
_MOST_FINDINGS = 8
_LISTING_SIZE = 12
# The width of a character in a fixed-width font, as a share of the font's size.
_FIXED_WIDTH = 0.61
_MOST_LISTING_COLUMNS = 100


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """Make an element. `content` is not escaped, and _ in an attribute's name becomes -."""
    pairs = "".join(
        f' {name.replace("_", "-")}="{escape(_number(value))}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def _number(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def rect(x: float, y: float, width: float, height: float, **style: object) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **{"fill": "none", **style})


def ring(x: float, y: float, radius: float, **style: object) -> str:
    return element("circle", cx=x, cy=y, r=radius, **{"fill": "none", **style})


def path(steps: str, **style: object) -> str:
    return element("path", d=steps, **{"fill": "none", **style})


def ruling(width: int, height: int, across: int, down: int, **style: object) -> str:
    """Grid lines over an area, including its border. `across` and `down` are their spacings."""
    uprights = (f"M{x} 0V{height}" for x in range(0, width + 1, across))
    levels = (f"M0 {y}H{width}" for y in range(0, height + 1, down))
    return path("".join([*uprights, *levels]), stroke_linecap="square", **style)


def text(x: float, y: float, words: object, size: float, **style: object) -> str:
    """Text centred on a point. Not every renderer knows dominant-baseline, so it is not used."""
    style = {"text_anchor": "middle", "fill": INK, **style}
    return element("text", escape(str(words)), x=x, y=y + 0.35 * size, font_size=size, **style)


def moved(x: float, y: float, parts: Iterable[str]) -> str:
    return element("g", "".join(parts), transform=f"translate({x:g} {y:g})")


def labels(columns: Iterable[object], rows: Iterable[object], step: int, y: float = -11) -> str:
    """The names of the columns at height `y`, and of the rows on the left."""
    across = (text((at + 0.5) * step, y, name, 11, fill=GREY) for at, name in enumerate(columns))
    down = (text(-13, (at + 0.5) * step, name, 11, fill=GREY) for at, name in enumerate(rows))
    return "".join([*across, *down])


def sheet(parts: list[str], width: int, height: int, caption: Caption, key: Key) -> str:
    """The whole picture: a board of this size, and under it the caption and the key."""
    inner = max(width, _LEAST_WIDTH, *map(_listing_width, caption.listings))
    findings = caption.findings[:_MOST_FINDINGS]
    if more := len(caption.findings) - len(findings):
        findings.append(f"And {more:,} more.")
    y = height + 26
    colour = _TONES[caption.tone]
    words = [text(0, y, caption.verdict, 16, text_anchor="start", font_weight="bold", fill=colour)]
    y += 4
    legend = " ".join(in_use(key))
    for paragraph, size, colour in [*((each, 13, INK) for each in findings), (legend, 11, GREY)]:
        # The viewer's font is unknown, so lines are wrapped as if it were a wide one.
        for number, line in enumerate(textwrap.wrap(paragraph, int(inner / (0.56 * size)))):
            y += size + (4 if number else 8)
            words.append(text(0, y, line, size, text_anchor="start", fill=colour))
    for listing in caption.listings:
        y += 26
        words.append(text(0, y, listing.heading, 13, text_anchor="start", font_weight="bold"))
        for line in _listing_lines(listing):
            y += _LISTING_SIZE + 4
            words.append(_fixed_width_text(y, line))
    whole_width, whole_height = inner + MARGIN + 20, y + MARGIN + 20
    content = [
        element("title", escape(" ".join([f"{caption.verdict}.", *findings]))),
        rect(0, 0, whole_width, whole_height, rx=6, fill=PAPER),
        moved(MARGIN + (inner - width) // 2, MARGIN, parts),
        moved(MARGIN, MARGIN, words),
    ]
    return element(
        "svg",
        "".join(content),
        xmlns="http://www.w3.org/2000/svg",
        width=whole_width,
        height=whole_height,
        viewBox=f"0 0 {whole_width} {whole_height}",
        role="img",
        font_family="Helvetica, Arial, sans-serif",
    )


def _listing_lines(listing: Listing) -> list[str]:
    """The lines, with any that are too long for the picture continued on the next."""
    return [
        piece for line in listing.lines for piece in rows_of(line, _MOST_LISTING_COLUMNS) or [""]
    ]


def _listing_width(listing: Listing) -> int:
    columns = max(map(len, _listing_lines(listing)), default=0)
    return math.ceil(columns * _FIXED_WIDTH * _LISTING_SIZE)


def _fixed_width_text(y: float, line: str) -> str:
    style = {"font_family": "monospace", "style": "white-space: pre"}
    return text(0, y, line, _LISTING_SIZE, text_anchor="start", **style)
