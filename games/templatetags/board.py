"""The game's pieces in templates."""

import re
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static
from django.utils.html import conditional_escape, format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from msgspec import to_builtins

from games.forms import SOLO_GAMES
from games.match import labels, practice
from games.models import Puzzle
from games.pages import links, release, rule_controls, rule_examples, ways
from games.pages.facts import facts
from games.players import identity
from scoring import rules, track
from scoring.rules import Rules

# "row 3!", or a word and a score, at the end of a sentence
LAST_NUMBER = re.compile(r"((?:\w+ )?\b\d+(?:–\d+)?[.!]?)\s*$")

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def peg(colour: str | None, position: int = 0) -> SafeString:
    if colour not in labels.COLOURS:
        return format_html('<span class="peg" data-colour="{}"></span>', colour or "empty")
    return format_html(
        '<span class="peg" data-colour="{}" data-digit="{}" data-letters="{}"></span>',
        colour,
        (position + 1) % 10,
        labels.COLOURS[colour].letters,
    )


@register.simple_tag
def game_facts() -> SafeString:
    return json_script(to_builtins(facts()), "facts")


@register.inclusion_tag("parts/track.html")
def scoring_track(blue: int = 0, red: int = 0) -> dict[str, Any]:
    return {"holes": range(1, track.LENGTH + 1), "blue": blue, "red": red}


@register.simple_tag
def other_games() -> list[str]:
    return list(SOLO_GAMES)


@register.simple_tag
def own_controls() -> dict[str, rule_controls.Control]:
    return rule_controls.of_clock_and_handicap()


register.filter(identity.has_cookie)
register.filter("rules_line", ways.in_a_line)
register.simple_tag(ways.described, name="ways_to_play")
register.simple_tag(release.current, name="release")
register.simple_tag(rule_controls.of_board, name="board_controls")
register.simple_tag(rule_controls.of_code, name="code_controls")
register.simple_tag(rule_controls.of_match, name="match_controls")


@register.filter
def game_title(preset: str | None) -> object:
    return labels.PRESETS[preset or "custom"]


@register.filter
def game_size(game: rules.Rules | dict[str, Any]) -> str:
    fields = game if isinstance(game, dict) else asdict(game)
    return labels.size(fields["pegs"], fields["colours"], fields["rows"])


@register.filter
def game_allows(game: rules.Rules | dict[str, Any]) -> str:
    return labels.allowed(Rules(**game) if isinstance(game, dict) else game)


@register.filter
def preset_rules(preset: str) -> rules.Rules:
    return rules.PRESETS[preset]


@register.filter
def as_name(name: object) -> SafeString:
    """Somebody's name, which a browser's own translation must leave alone."""
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.filter(is_safe=True)
def one_line(text: str) -> str:
    """For an attribute whose value a template spreads over several lines."""
    return " ".join(text.split())


@register.filter
def keep_last_number(text: str) -> SafeString:
    """Keeps a sentence's last number on one line with the word before it."""
    return SafeString(
        LAST_NUMBER.sub(r'<span class="unbroken">\1</span>', conditional_escape(text))
    )


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each language under its own name. Django's `get_available_languages` would translate them."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def public_static(context: template.Context, path: str) -> str:
    """A full address, as link previews need. An error page may have no request to tell it from."""
    request = context.get("request")
    with suppress(DisallowedHost):
        return (links.share_origin(request) if request else "") + static(path)
    return static(path)


@register.simple_tag
def sample_code(preset: str) -> SafeString:
    """A game's typical code, which says more on its card than its name does."""
    pegs = ((peg(colour, position or 0),) for colour, position in rule_examples.sample(preset))
    drawn = format_html_join("", "{}", pegs)
    return format_html('<span class="sample" aria-hidden="true">{}</span>', drawn)


@register.simple_tag
def puzzle_in(match_id: str) -> Puzzle | None:
    return Puzzle.objects.filter(match=match_id).first()


@register.simple_tag
def lesson_step(rules: dict[str, Any]) -> int:
    return practice.lesson_step(Rules(**rules))


@register.filter
def sentences(text: str) -> list[str]:
    """So that a headline can break between them."""
    return re.split(r"(?<=\.) ", text)
