"""Bring the catalogues in mastermind_site/locale/ up to date with the source, and compile them.

python -m tools.translations
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import django
from babel.messages import Catalog, extract, mofile, pofile
from django.conf import settings
from django.utils.translation.template import templatize

from mastermind_site.languages import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = [code for code, _ in LANGUAGES if code != "en"]
SOURCES = {
    "django": (
        "scoring/**/*.py",
        "games/**/*.py",
        "challenges/**/*.py",
        "notifications/**/*.py",
        "mastermind_site/**/*.py",
        "*/templates/**/*.html",
        "mastermind_site/*/templates/**/*.html",
    ),
    "djangojs": ("frontend/js/**/*.js",),
}
KEYWORDS = {**extract.DEFAULT_KEYWORDS, "pgettext_lazy": extract.DEFAULT_KEYWORDS["pgettext"]}
HEADER = "# Model-translated. Corrections are welcome: see docs/languages.md."


def texts_in_source(domain: str) -> Catalog:
    catalog = Catalog()
    for path in sorted(_files_of(domain)):
        for text, context in _texts_in(path):
            catalog.add(text, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalog


def _files_of(domain: str) -> set[Path]:
    return {path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)}


def _texts_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    source = path.read_text("utf-8")
    if path.suffix == ".html":  # Django turns it into Python calls, with junk between them
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    language = "javascript" if path.suffix == ".js" else "python"
    options = {"parse_template_string": True, "jsx": False}
    for _, text, _, context in extract.extract(
        language,
        BytesIO(source.encode()),
        KEYWORDS,
        options=options,
    ):
        yield text, context


def catalogue_path(language: str, domain: str) -> Path:
    return ROOT / "mastermind_site/locale" / language / "LC_MESSAGES" / f"{domain}.po"


def read(language: str, domain: str) -> Catalog:
    path = catalogue_path(language, domain)
    if not path.exists():
        return Catalog(
            language,
            header_comment=HEADER,
            project="mastermind-site",
            version="1",
            msgid_bugs_address="none",
            last_translator="model-translated",
            language_team="none",
            fuzzy=False,
        )
    return pofile.read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    mofile.write_mo(buffer, catalog)
    return buffer.getvalue()


def write(catalog: Catalog, language: str, domain: str) -> None:
    path = catalogue_path(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(language, domain)))


def untranslated(catalog: Catalog) -> list[object]:
    return [
        message.id
        for message in catalog
        if message.id and (message.fuzzy or not message.string or "" in list(message.string))
    ]


def main() -> None:
    settings.configure()
    django.setup()
    for domain in SOURCES:
        source = texts_in_source(domain)
        for language in TRANSLATED:
            catalog = read(language, domain)
            catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
            write(catalog, language, domain)
            path = catalogue_path(language, domain).relative_to(ROOT)
            print(f"{path}: {len(untranslated(catalog))} of {len(catalog)} left to translate")


if __name__ == "__main__":
    main()
