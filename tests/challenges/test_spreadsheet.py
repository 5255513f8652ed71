import csv
import io

import pytest

from challenges.spreadsheet import as_text
from tests.challenges.client import Challenge, in_rows
from tests.client import MISS
from tests.visitor import Visitor

TRAPS = ["=1+1", "+420", "-Bo-", "@SUM(A1)", "＝A1", "\u200b=A1", "007", "1/2", "1e5", "$5", "(3)"]
TRAPS += ["Jan 2", "May-5", "TRUE", "pravda", "#N/A", "'Bo"]
NAMES = ["Žofie", "İpek", "Pupil 12", "Jan", "Mark 2", "Trudy", "🙂 Bo", 'A, "B"; =C', "<b>", "李"]


def test_only_what_a_spreadsheet_would_change_is_marked_as_text():
    assert [as_text(name) for name in TRAPS] == [f"'{name}" for name in TRAPS]
    assert [as_text(name) for name in NAMES] == NAMES


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("cs", ";"), ("tr", ";")])
def test_the_download_has_every_code_of_the_group(server, language, separator):
    author = Visitor(server, Accept_Language=language)
    first = Challenge.made_by(author)
    first.attempt("=Žofie", in_rows(3))
    first.attempt('İ, "p"; =1', in_rows(2))
    first.attempt("=žofie", [MISS])
    second = first.next()
    second.attempt("Quitter").do("give_up", round=1)
    reply = author.get(f"{second.path}results.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    text = reply.content.decode("utf-8-sig")
    head, *lines = csv.reader(io.StringIO(text), delimiter=separator)
    assert (head[0] == "Name") == (language == "en")
    assert [line[:5] for line in lines] == [
        ['İ, "p"; =1', "1", "1", "1", "2"],
        ["'=Žofie", "1", "2", "1", "3"],
        ["'=žofie (2)", "1", "", "", "1"],
        ["Quitter", "2", "", "0", "0"],
    ]
    assert lines[0][5].isdecimal()
