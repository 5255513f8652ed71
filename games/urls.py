from django.conf import settings
from django.urls import path, re_path, register_converter
from django.urls.converters import IntConverter, StringConverter
from django.views.i18n import set_language

from games.match.ids import MATCH_ID
from games.views import (
    analysis,
    api,
    friends,
    home,
    mangled_links,
    match,
    player,
    practice,
    seats,
    site,
    start,
)
from games.views.decorators import or_match_page


class MatchIdConverter(StringConverter):
    regex = MATCH_ID


class RoundConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(MatchIdConverter, "id")
register_converter(RoundConverter, "round")
LANGUAGES = "|".join(code for code, _ in settings.LANGUAGES)

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", start.new_match, name="new_match"),
    path("local/", start.local, name="local"),
    path("computer/", start.computer, name="computer"),
    path("m/<id:match_id>/", match.match, name="match"),
    path("m/<id:match_id>/join", or_match_page(match.join), name="join"),
    path("m/<id:match_id>/decline", match.decline),
    path("m/<id:match_id>/drop", or_match_page(home.drop), name="drop"),
    path("m/<id:match_id>/lapse", or_match_page(friends.lapse), name="lapse"),
    path("friends/<id:match_id>/", friends.friend, name="friend"),
    path("friends/<id:match_id>/play/", friends.play, name="play_friend"),
    path("friends/<id:match_id>/unfriend", friends.unfriend, name="unfriend"),
    path("privacy", friends.choose_privacy),
    path("m/<id:match_id>/device", seats.device_link, name="device_link"),
    path("m/<id:match_id>/seat", seats.take_seat, name="take_seat"),
    path("m/<id:match_id>/rounds/<round:number>/review/", match.review, name="review"),
    path("api/v1/matches/<id:match_id>/rounds/<round:number>/review", api.review),
    path("m/<id:match_id>/rounds/<round:number>/retry", practice.retry),
    path("api/v1/matches/<id:match_id>/rounds/<round:number>/retry", api.retry),
    path("lesson/", practice.lesson, name="lesson"),
    path("puzzle/", practice.puzzle, name="puzzle"),
    path("puzzle/own", practice.own_puzzles, name="own_puzzles"),
    path("m/<id:match_id>/rounds/<round:number>/puzzle", practice.puzzle_from_round),
    path("api/v1/puzzles", api.puzzle),
    path("analysis/", analysis.board, name="analysis"),
    path("api/v1/analysis", analysis.api),
    path("api/v1/matches", api.create),
    path("api/v1/matches/<id:match_id>", api.match),
    path("api/v1/matches/<id:match_id>/join", api.join),
    path("api/v1/matches/<id:match_id>/invite", api.invite),
    path("api/v1/matches/<id:match_id>/unfriend", api.unfriend),
    path("api/v1/matches/<id:match_id>/return", seats.api_ask_back),
    path("waiting", home.waiting),
    path("player/", player.player, name="player"),
    path("player/link", player.new_link, name="new_player_link"),
    path("player/open", player.open_link, name="open_player_link"),
    path("player/remove", player.remove_browser, name="remove_browser"),
    path("player/tally", player.settle_tally, name="settle_tally"),
    path("m/<id:match_id>/return", seats.ask_back),
    path("m/<id:match_id>/yours/", player.seat_help, name="seat_help"),
    path("forget/", player.forget, name="forget"),
    path("m/<id:match_id>/rivalry", match.tally),
    path("solo/", home.solo, name="solo"),
    path("rules/", site.rules, name="rules"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    re_path(rf"^worker-(?P<language>{LANGUAGES})\.js$", site.service_worker),
    path("language", set_language, name="set_language"),
    re_path(
        rf"^texts/(?P<language>{LANGUAGES})\.(?P<version>\w+)\.js$",
        site.script_texts,
        name="script_texts",
    ),
    re_path(rf"^m/(?P<match_id>{MATCH_ID}){mangled_links.TAIL}$", mangled_links.to_match),
    re_path(
        rf"^m/(?P<match_id>{MATCH_ID})/rounds/(?P<number>{RoundConverter.regex})/review"
        rf"{mangled_links.TAIL}$",
        mangled_links.to_review,
    ),
    re_path(rf"^player{mangled_links.TAIL}$", mangled_links.to_player),
    re_path(
        r"^(?:(?P<page>new|local|computer|solo|rules|analysis)/?)?[^\w/]+$", mangled_links.to_page
    ),
]
