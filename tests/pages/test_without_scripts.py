"""What a page holds as the server sends it."""

import re

from tests.client import create
from tests.visitor import Visitor


def test_a_guest_sees_the_terms_before_any_script_has_come(site):
    rules = {"clock": 90, "handicap": {"seat": "blue", "pegs": 4, "head_start": 3}}
    rules["escape"] = True
    page = Visitor(site).get(f"/m/{create(site, rules=rules)['id']}/").text
    proposal = re.search('id="proposal".*?</ul>', page, re.S)[0]
    assert [
        " ".join(line.split()) for line in re.findall("<li[^>]*>(.*?)</li>", proposal, re.S)
    ] == [
        "The board game",
        "Against the clock: 1:30 for each code",
        "Easier for Ada: 4 holes, 8 colours, 12 rows, a head start of 3",
        "Escape: the maker may slip away to a spare code, once",
    ]


def test_the_solo_form_has_nothing_meant_for_two(site):
    fields = set(re.findall(r' name="(\w+)"', Visitor(site).get("/solo/").text))
    assert "rows" in fields
    assert not fields & {"turns", "keys", "seat", "name", "way", "escape"}
