"""A group's results as a CSV file, as Excel opens it with a double click."""

import csv
import io
import re
import unicodedata

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from challenges import results
from challenges.messages import AttemptLine
from challenges.models import Challenge

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
_NOT_TEXT = re.compile(
    rf"[=+\-@'#]|[.,($€£₺\s]*\d|({_MONTHS})\W*\d|(true|false|pravda|nepravda|doğru|yanlış)$",
    re.IGNORECASE,
)


def as_text(name: str) -> str:
    """With an apostrophe before it, if a spreadsheet would make something else of it."""
    plain = unicodedata.normalize("NFKC", name)
    visible = "".join(char for char in plain if unicodedata.category(char) != "Cf").lstrip()
    return f"'{name}" if _NOT_TEXT.match(visible) else name


def _name(line: AttemptLine) -> str:
    return as_text(f"{line.name} ({line.namesakes + 1})" if line.namesakes else line.name)


def download(challenge: Challenge) -> HttpResponse:
    """A line for each attempt at this code and the group's earlier ones."""
    sheet = io.StringIO()
    # Where a comma marks decimals, Excel expects semicolons. If it expects the other separator,
    # it heeds only a line's first quotes, so the name comes first and is always quoted.
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(sheet, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    code, place = _("Code number"), pgettext("in a ranking", "Place")
    writer.writerow([_("Name"), code, place, _("Solved"), _("Rows"), _("Seconds")])
    codes = Challenge.objects.filter(group=challenge.group_id, number__lte=challenge.number)
    for each in codes.order_by("number"):
        finished, unfinished = results.lines_of(each)
        for rank, line in enumerate(finished, 1):
            figures = [rank if line.solved else "", int(line.solved), line.rows, int(line.seconds)]
            writer.writerow([_name(line), each.number, *figures])
        for other in unfinished:
            writer.writerow([_name(other), each.number, "", "", len(other.keys), ""])
    disposition = content_disposition_header(True, f"mastermind-{challenge.id}.csv")
    return HttpResponse(
        sheet.getvalue().encode("utf-8-sig"),  # without the mark, Excel garbles accents
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
