"""A made-up language that is as wide as all the real ones, so that one walk stands for all."""

import re
from itertools import chain

from tools.translations import SOURCES, TRANSLATED, compiled, read

LANGUAGE = "sl"  # whose place it takes
WORD = re.compile(r"(?<![\w(</])[^\W\d_]+(?![\w>=])")  # outside placeholders and tags


def widest(texts):
    """The longest text, with the longest word of any: a line can't break inside a word."""
    text = max(texts, key=len)
    own = max(WORD.finditer(text), key=lambda word: len(word[0]), default=None)
    if own is None:
        return text
    word = max(WORD.findall(" ".join(texts)), key=len)
    return text[: own.start()] + word + text[own.end() :]


def of(text):
    return widest([text, *(read(each, "django")[text].string for each in TRANSLATED)])


def write_catalogues(folder):
    messages = folder / LANGUAGE / "LC_MESSAGES"
    messages.mkdir(parents=True)
    for domain in SOURCES:
        catalog, real = read(LANGUAGE, domain), [read(each, domain) for each in TRANSLATED]
        for message in list(catalog)[1:]:  # after the header
            found = [each.get(message.id, message.context).string for each in real]
            if message.pluralizable:
                message.string = [widest([*message.id, *chain(*found)])] * catalog.num_plurals
            else:
                message.string = widest([message.id, *found])
        (messages / f"{domain}.mo").write_bytes(compiled(catalog))
    return str(folder)
