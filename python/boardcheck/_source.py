"""Reading a file as chunks of UTF-8 with \\n line endings. A workbook is passed on unchanged."""

import codecs
import gzip
import io
import itertools
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from ._errors import BoardError

_CHUNK = 1 << 16
_GZIP_START = b"\x1f\x8b"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Wording(NamedTuple):
    """What an error calls the file, and the option that names its encoding."""

    file: str
    encoding: str


IN_PYTHON = Wording("source", "encoding='cp1252'")
IN_THE_SHELL = Wording("the file", "--encoding cp1252")


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except LookupError:
        raise ValueError(f"encoding is {encoding!r}; expected a name such as 'cp1252'") from None


def utf8_chunks(file: IO[Any], encoding: str | None, wording: Wording) -> Iterator[bytes]:
    """Yield the file in chunks, none of them empty. A byte order mark overrides `encoding`."""
    try:
        yield from _chunks(file, encoding or "UTF-8")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BoardError(f"{wording.file} is a damaged gzip file: {error}", "layout") from None
    except UnicodeError as error:
        cure = (
            "open it with 'rb', or pass its path"
            if isinstance(file, io.TextIOBase)
            else f"name its encoding, as in {wording.encoding}. "
            "If it is another kind of file, such as PDF or Parquet, save it as text or CSV"
        )
        expected = getattr(error, "encoding", encoding or "utf-8").upper()
        raise BoardError(f"{wording.file} is not text in {expected}; {cure}", "layout") from error


def _chunks(file: IO[Any], encoding: str) -> Iterator[bytes]:
    first = file.read(4)
    if isinstance(first, str):
        texts = iter(lambda: file.read(_CHUNK), "")
        return _as_utf8(itertools.chain([first], texts))
    read = getattr(file, "read1", file.read)
    head, chunks = _with_head(itertools.chain([first], iter(lambda: read(_CHUNK), b"")))
    if head.startswith(_GZIP_START):
        unpacked = gzip.GzipFile(fileobj=_Joined(chunks))
        head, chunks = _with_head(iter(lambda: unpacked.read1(_CHUNK), b""))
    if head.startswith(_WORKBOOK_STARTS):
        return chunks
    if head.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    elif re.match(rb"\xfe\xff|\xff\xfe(?!\0\0)", head):
        encoding = "utf-16"
    return _as_utf8(codecs.iterdecode(chunks, encoding))


def _as_utf8(texts: Iterator[str]) -> Iterator[bytes]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in texts:
        # NUL is valid UTF-8, but a real text file has it only at the end of a line, if at all.
        if "\0" in text and re.search(r"\0[^\0\r\n]", text):
            raise UnicodeError("NUL within a line")
        # Files that were joined may each have had a byte order mark.
        if translated := newlines.decode(text.replace("\ufeff", "")):
            yield translated.encode("utf-8", "replace")
    # A last \r is held back, in case \n follows.
    if newlines.decode("", final=True):
        yield b"\n"


def _with_head(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Return enough of the first bytes to identify the format, and the chunks from the start."""
    head = b""
    while len(head) < 4 and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, itertools.chain([head], chunks)


class _Joined(io.RawIOBase):
    """A file that reads from chunks. gzip needs one, and a pipe cannot seek back to its start."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._current = chunks, io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if data := self._current.read(size):
            return data
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.read(size)
