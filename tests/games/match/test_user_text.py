import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.match import user_text
from scoring.refusal import Refusal


def test_no_character_is_composed_of_more_than_the_limit_assumes():
    everything = map(chr, range(sys.maxunicode + 1))
    longest = max(len(unicodedata.normalize("NFD", char)) for char in everything)
    assert longest == user_text.MOST_COMPOSED


@pytest.mark.parametrize("char", ["각", "ᾂ", "ř"])
@pytest.mark.parametrize(
    ("clean", "longest"), [(user_text.clean_name, 30), (user_text.clean_message, 300)]
)
def test_the_length_counts_after_trimming_and_composing(char, clean, longest):
    def typed(count):
        return " " * 5000 + unicodedata.normalize("NFD", char * count) + "\u3000\n" * 5000

    assert clean(typed(longest)) == char * longest
    with pytest.raises(Refusal, match=f"{longest} characters"):
        clean(typed(longest + 1))


@given(st.text(" \u2000\u00a0\u0301\u0316\u0344a\u1100\u1161\u11a8", max_size=7))
def test_trimming_first_changes_no_name(padding):
    typed = f"{padding}x{padding}"
    assert user_text.clean_name(typed) == unicodedata.normalize("NFC", typed).strip()


@pytest.mark.parametrize(
    "name",
    [
        "Expert bot",
        " EXPERT-BOT! ",
        "Steady b0t 2",
        "Casua1 bot 🤖",
        "Ex\u200bpert\u3164bot",
        "Ｅｘｐｅｒｔ ｂｏｔ",
        "Ехреrt bоt",
        "ΕΧΡΕRΤ ВОТ",
        "Bot pohodar",
        "Rahat bot",
        "Expert bot (AI)",
        "počítač",
    ],
)
def test_no_name_passes_for_a_computers_in_any_language(name):
    with pytest.raises(Refusal, match="the computer’s name"):
        user_text.clean_name(name)


@pytest.mark.parametrize("name", ["Expert", "Bot", "Talbot", "Computer club", "Steady Кот", "42"])
def test_other_names_are_no_computers(name):
    assert user_text.clean_name(name) == name
