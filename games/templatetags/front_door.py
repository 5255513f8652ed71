"""For the pages that lead to a match."""

import re
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.match import practice
from games.pages import rule_examples
from games.templatetags.board import peg
from scoring.rules import Rules

register = template.Library()


@register.simple_tag
def sample_code(preset: str) -> SafeString:
    """A game's typical code, which says more on its card than its name does."""
    pegs = ((peg(colour, position or 0),) for colour, position in rule_examples.sample(preset))
    drawn = format_html_join("", "{}", pegs)
    return format_html('<span class="sample" aria-hidden="true">{}</span>', drawn)


@register.simple_tag
def lesson_step(rules: dict[str, Any]) -> int:
    return practice.lesson_step(Rules(**rules))


@register.filter
def sentences(text: str) -> list[str]:
    """So that a headline can break between them."""
    return re.split(r"(?<=\.) ", text)
