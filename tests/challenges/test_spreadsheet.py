import csv
import io

import openpyxl
import pytest

from challenges.spreadsheet import as_text
from tests.challenges.client import Challenge, in_rows
from tests.client import MISS, bearer, http
from tests.visitor import Visitor

FORMULAS = ["=1+1", "+420", "-Bo-", "@SUM(A1)", "＝A1", "\u200b=A1"]
NAMES = ["7B Anna", "2pac", "007", "Jan 2", "TRUE", "'Bo", "#1", "🙂 Bo", 'A, "B"; =C', "李"]


def test_only_what_a_spreadsheet_would_run_is_marked_as_text():
    assert [as_text(name) for name in FORMULAS] == [f"'{name}" for name in FORMULAS]
    assert [as_text(name) for name in NAMES] == NAMES


def two_codes(site, author):
    first = Challenge.made_by(author)
    zofie = first.attempt("=Žofie")
    site.now += 5
    first.attempt('İ, "p"; =1', in_rows(2))
    for row, pegs in enumerate(in_rows(3), 1):
        zofie.do("guess", round=1, row=row, pegs=pegs)
    site.now += 1
    first.attempt("=žofie", [MISS])
    second = first.next()
    second.attempt("=Žofie", in_rows(4), zofie.token)
    (quitter := second.attempt("Quitter")).do("give_up", round=1)
    quitter.do("forget")
    return first


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("cs", ";")])
def test_the_first_codes_csv_has_the_whole_group_with_totals(site, language, separator):
    author = Visitor(site, Accept_Language=language)
    reply = author.get(f"{two_codes(site, author).path}results.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    text = reply.content.decode("utf-8-sig")
    head, *lines, forgotten = csv.reader(io.StringIO(text), delimiter=separator)
    assert (head[0] == "Name", len(head)) == (language == "en", 10)
    assert lines == [
        ['İ, "p"; =1', "1", "1", "1", "2", "0", "2", "1", "2", "0"],
        ["'=Žofie", "1", "2", "1", "3", "5", "1", "2", "7", "5"],
        ["'=žofie (2)", "1", "", "", "1", "", "", "0", "0", "0"],
        ["'=Žofie", "2", "1", "1", "4", "0", "1", "2", "7", "5"],
    ]
    assert forgotten[0]
    assert forgotten[1:] == ["2", "", "0", "0", "0", "", "0", "0", "0"]


def sheets(reply):
    return list(openpyxl.load_workbook(io.BytesIO(reply.content)))


def test_the_pages_download_is_a_workbook_with_the_results_and_the_totals(site):
    first = two_codes(site, author := Visitor(site))
    assert f'href="{first.path}results.xlsx"' in author.get(first.path).text
    assert Visitor(site).get(f"{first.path}results.xlsx").status_code == 409
    results, totals = sheets(author.get(f"{first.path}results.xlsx"))
    assert list(results.values)[2:] == [
        ("=Žofie", 1, 2, 1, 3, 5),
        ("=žofie (2)", 1, None, None, 1, None),
        ("=Žofie", 2, 1, 1, 4, 0),
        ("Someone", 2, None, 0, 0, 0),
    ]
    assert list(totals.values) == [
        ("Name", "Overall place", "Codes broken", "Total rows", "Total seconds"),
        ("=Žofie", 1, 2, 7, 5),
        ('İ, "p"; =1', 2, 1, 2, 0),
        ("=žofie (2)", None, 0, 0, 0),
        ("Someone", None, 0, 0, 0),
    ]


def test_in_the_workbook_every_name_is_text_as_it_was_typed(site):
    challenge, names = Challenge.made(site), ["=1+1", "{=A1}", "007", "http://a.b", "<r><&</r>"]
    for name in names:
        challenge.post("attempts", name=name)
    address = f"{challenge.api}/results.xlsx"
    assert http.get(address).status_code == 401
    for sheet in sheets(http.get(address, headers=bearer(challenge.token))):
        cells = {(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]}
        assert cells == {(name, "s", None) for name in names}
