"""A whole group's results, as a workbook for people and as a CSV file for programs."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence

import xlsxwriter
from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from challenges import results
from challenges.messages import AttemptLine, TotalLine
from challenges.models import Challenge

FORMULA_SIGNS = ("=", "+", "-", "@")
NAME_WIDTH, FIGURE_WIDTH = 32, 16  # in characters

Row = Sequence[str | int | None]  # a name, and figures


def download(challenge: Challenge, kind: str) -> HttpResponse:
    write, content_type = {
        "csv": (_csv, "text/csv; charset=utf-8"),
        "xlsx": (_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    }[kind]
    disposition = content_disposition_header(True, f"mastermind-{challenge.id}.{kind}")
    return HttpResponse(
        write(results.of_whole_group(challenge)),
        content_type=content_type,
        headers={"Content-Disposition": disposition},
    )


def as_text(name: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it as a formula."""
    plain = unicodedata.normalize("NFKC", name)
    visible = "".join(char for char in plain if unicodedata.category(char) != "Cf").lstrip()
    return f"'{name}" if visible.startswith(FORMULA_SIGNS) else name


def _name(line: AttemptLine | TotalLine) -> str:
    name = line.name or _("Someone")
    return f"{name} ({line.namesakes + 1})" if line.namesakes else name


def _attempt_heads() -> list[str]:
    place = pgettext("in a ranking", "Place")
    return [_("Name"), _("Code number"), place, _("Solved"), _("Rows"), _("Seconds")]


def _total_heads() -> list[str]:
    return [_("Overall place"), _("Codes broken"), _("Total rows"), _("Total seconds")]


def _attempts(group: results.WholeGroup) -> Iterator[tuple[AttemptLine, Row]]:
    for number, (finished, unfinished) in group.lines.items():
        for rank, line in enumerate(finished, 1):
            place = rank if line.solved else None
            yield line, [number, place, int(line.solved), line.rows, int(line.seconds)]
        for other in unfinished:
            yield other, [number, None, None, len(other.keys), None]


def _totals(group: results.WholeGroup) -> Iterator[tuple[TotalLine, Row]]:
    for rank, line in enumerate(group.totals, 1):
        yield line, [rank if line.solved else None, line.solved, line.rows, int(line.seconds)]


def _csv(group: results.WholeGroup) -> bytes:
    """One table, so each line ends with its player's totals."""
    sheet = io.StringIO()
    # Where a comma marks decimals, Excel expects semicolons. If it expects the other separator,
    # it heeds only a line's first quotes, so the name comes first and is always quoted.
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(sheet, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_attempt_heads() + _total_heads())
    totals = {group.members[line.match]: figures for line, figures in _totals(group)}
    for line, figures in _attempts(group):
        writer.writerow([as_text(_name(line)), *figures, *totals[group.members[line.match]]])
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _xlsx(group: results.WholeGroup) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:  # no name in a temporary file
        bold = book.add_format({"bold": True})
        sheets: list[tuple[str, list[str], Iterator[tuple[AttemptLine | TotalLine, Row]]]] = [
            (_("Results"), _attempt_heads(), _attempts(group)),
            (_("Totals"), [_("Name"), *_total_heads()], _totals(group)),
        ]
        for title, heads, lines in sheets:
            sheet = book.add_worksheet(title)
            sheet.write_row(0, 0, heads, bold)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, 0, NAME_WIDTH)
            sheet.set_column(1, len(heads) - 1, FIGURE_WIDTH)
            for row, (line, figures) in enumerate(lines, 1):
                name = _name(line)
                if name.startswith("<r>"):  # XlsxWriter would copy it into the file as markup
                    sheet.write_rich_string(row, 0, name[0], name[1], name[2:])
                else:
                    sheet.write_string(row, 0, name)
                sheet.write_row(row, 1, figures)
    return file.getvalue()
