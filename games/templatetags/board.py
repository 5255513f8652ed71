"""The game's pieces in templates."""

import re
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString

from games import links, texts
from games.words import LONGEST_MESSAGE
from scoring import rules, track
from scoring.round import PATIENCE, PATIENCE_WHEN_AWAY

IMPORT = re.compile(r'^import [^;]*"(\.[^"]+)";', re.MULTILINE)

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def peg(colour: str | None, position: int = 0) -> SafeString:
    if colour is None:
        return SafeString('<span class="peg" data-colour="empty"></span>')
    return format_html(
        '<span class="peg" data-colour="{}" data-digit="{}" data-letters="{}"></span>',
        colour,
        (position + 1) % 10,
        texts.COLOURS[colour].letters,
    )


@register.simple_tag
def game_facts() -> SafeString:
    """What the scripts need to know of the game, so that they repeat none of it."""
    facts = {
        "palettes": rules.PALETTES,
        "colours": {colour: words._asdict() for colour, words in texts.COLOURS.items()},
        "presets": {name: asdict(preset) for name, preset in rules.PRESETS.items()},
        "titles": texts.PRESETS,
        "opponents": texts.OPPONENTS,
        "pace": rules.PACE,
        "holesByRow": track.HOLES_BY_ROW,
        "trackLength": track.LENGTH,
        "patience": PATIENCE,
        "patienceWhenAway": PATIENCE_WHEN_AWAY,
        "ranges": {name: (legal[0], legal[-1]) for name, legal in rules.RANGES.items()},
        "longestMessage": LONGEST_MESSAGE,
    }
    return json_script(facts, "facts")


@register.simple_tag
@cache
def preload_imports(module: str, priority: str = "auto") -> SafeString:
    """Name all that a module imports up front. Each level would cost a round trip otherwise."""
    found = [(_static_root() / module).resolve()]
    for path in found:
        imported = (
            (path.parent / name).resolve() for name in IMPORT.findall(path.read_text("utf-8"))
        )
        found.extend(each for each in imported if each not in found)
    return _preloads(found[1:], priority)


@register.simple_tag
@cache
def preload_modules(*folders: str) -> SafeString:
    """Likewise, for every module in some folders."""
    root = _static_root()
    return _preloads(sorted(path for folder in folders for path in root.glob(f"js/{folder}/*.js")))


def _static_root() -> Path:
    return Path(settings.STATICFILES_DIRS[0]).resolve()


def _preloads(modules: list[Path], priority: str = "auto") -> SafeString:
    addresses = (
        (static(path.relative_to(_static_root()).as_posix()), priority) for path in modules
    )
    return format_html_join(
        "", '<link rel="modulepreload" href="{}" fetchpriority="{}">', addresses
    )


@register.inclusion_tag("parts/track.html")
def scoring_track(blue: int = 0, red: int = 0) -> dict[str, Any]:
    return {"holes": range(1, track.LENGTH + 1), "blue": blue, "red": red}


@register.simple_tag
def other_games() -> list[tuple[str, object, rules.Rules]]:
    return [(name, texts.PRESETS[name], rules.PRESETS[name]) for name in ("classic", *rules.LEVELS)]


@register.simple_tag
def rule_ranges() -> dict[str, range]:
    return {**rules.RANGES, "max_same": range(1, rules.RANGES["pegs"].stop)}


@register.filter
def game_title(preset: str | None) -> object:
    return texts.PRESETS[preset or "custom"]


@register.filter
def game_size(game: rules.Rules | dict[str, Any]) -> str:
    fields = game if isinstance(game, dict) else asdict(game)
    return texts.size(fields["pegs"], fields["colours"], fields["rows"])


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the names."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def public_static(context: template.Context, path: str) -> str:
    """A full address, as link previews need. An error page may have no request to tell it from."""
    request = context.get("request")
    with suppress(DisallowedHost):
        return (links.share_origin(request) if request else "") + static(path)
    return static(path)
