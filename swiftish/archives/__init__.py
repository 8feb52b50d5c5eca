"""Reads what people have written, wherever they keep it.

For any command that takes a user's text:

- `decode(data)` turns a file's bytes into text, in whatever encoding it was saved.
- `paragraphs(text, name)` gives the messages of plain text or Markdown: hard wraps joined, code skipped.

An import goes `sources` (paths, containers) → `importing` (which of the `readers`) → `writers` (whose messages)
→ `conversation` (what each answers, and which of its words are someone else's).
"""

from swiftish.archives.decoding import decode
from swiftish.archives.prose import paragraphs

__all__ = ["decode", "paragraphs"]
