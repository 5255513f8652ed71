"""A friend's page, and what a player does there and in the home page's list of friends.

A friend's address has the id of any match that the two have had.
"""

import contextlib
from dataclasses import asdict
from functools import wraps

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import to_builtins

from games.forms import InviteForm, NicknameForm
from games.friends import history, listing, nicknames, pairs, privacy
from games.friends.listing import Friend
from games.limits import clients, rates
from games.match import kinds
from games.play import invitations, unfriending, writer
from games.players import credentials, identity
from games.protocol import incoming
from games.realtime import home_news
from games.storage.database import async_to_sync
from games.views import live
from games.views.decorators import View, allow_sockets, for_browser
from scoring.refusal import N_, Refusal
from scoring.rules import Rules

MATCHES_ON_A_PAGE = 10


def _about_friend(view: View) -> View:
    """Gives the view the circle and the friend. Whoever has no such friend goes home."""

    @for_browser
    @wraps(view)
    def found(request: HttpRequest, match_id: str) -> HttpResponse:
        circle = live.own_circle(request)
        friends, pair = listing.friends_in(circle), circle.pair_in(match_id)
        for friend in friends:
            if friend.pair is pair:
                return view(request, circle, friends, friend)
        return redirect(reverse("home") + "#no-friend")

    return found


@require_http_methods(["GET", "HEAD", "POST"])
@_about_friend
def friend(
    request: HttpRequest, circle: pairs.Circle, friends: list[Friend], friend: Friend
) -> HttpResponse:
    """Its form gives the friend a nickname."""
    own_page, form = reverse("friend", args=[friend.id]), NicknameForm(request.POST or None)
    if form.is_valid():
        nicknames.give(circle.browsers, friend.pair, form.cleaned_data["name"])
        home_news.note_players(circle.browsers)
        return redirect(own_page)
    played = history.of(friend.pair)
    rates.charge_for_reading(
        clients.client_of(request), sum(3 + len(each.codes) for each in played)
    )
    held = [each for each in reversed(played) if each.meeting.held]
    context = live.context(circle, friends) | {
        "friend": friend,
        "form": form,
        "back_to": own_page,
        "presets": history.by_preset(played),
        "streaks": history.longest_streaks(played),
        "closest": history.closest(played),
        "plot": history.plot(played),
        "page": Paginator(held, MATCHES_ON_A_PAGE).get_page(request.GET.get("page")),
        "elsewhere": len(played) - len(held),
    }
    page = render(request, "games/friend.html", context, status=400 if form.errors else 200)
    allow_sockets(request, page)
    return page


@require_http_methods(["GET", "HEAD", "POST"])
@_about_friend
def play(
    request: HttpRequest, circle: pairs.Circle, friends: list[Friend], friend: Friend
) -> HttpResponse:
    """The page for choosing other rules. A form with no rules invites under the last ones."""
    form = InviteForm(request.POST or None)
    if request.method == "POST" and "chosen" not in request.POST:
        return redirect("match", _invite(request, friend, None))
    if form.is_valid():
        return redirect("match", _invite(request, friend, form.cleaned_data["rules"]))
    context = {
        "friend": friend,
        "kind": kinds.FRIEND,
        "form": form,
        "rules": form.typed_rules() if form.is_bound else asdict(friend.rules),
        "back_to": reverse("play_friend", args=[friend.id]),
    }
    return render(request, "games/start/friend.html", context, status=400 if form.errors else 200)


def _invite(request: HttpRequest, friend: Friend, chosen: Rules | None) -> str:
    """Returns the id of the match to go to."""
    pair, secret = friend.pair, identity.browser_secret(request)
    if request.POST.get("after", friend.id) != friend.id and not pair.latest.match.winner:
        return friend.id  # it has begun since the form was shown, as after a double tap
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    state, seat = async_to_sync(invitations.invite)(pair, pair.latest, chosen, secret)
    wanted = chosen or friend.rules
    wanted = wanted if seat == friend.seat else wanted.with_seats_swapped()
    if seat not in state.match.agreed:  # each has invited the other
        latest = len(state.match.proposals)
        with contextlib.suppress(Refusal):  # then the lobby shows what has changed
            if state.match.rules == wanted:
                async_to_sync(writer.play)(state.id, seat, incoming.Agree(latest))
            elif chosen:
                proposal = incoming.Propose(latest, rules=to_builtins(wanted))
                async_to_sync(writer.play)(state.id, seat, proposal)
    return state.id


@require_POST
@_about_friend
def unfriend(
    request: HttpRequest, circle: pairs.Circle, friends: list[Friend], friend: Friend
) -> HttpResponse:
    async_to_sync(unfriending.unfriend)(friend.pair)
    return redirect("home")


@require_POST
@for_browser
def lapse(request: HttpRequest, match_id: str) -> HttpResponse:
    seat = credentials.playing(credentials.seat_of(match_id, identity.browser_secret(request)))
    async_to_sync(writer.play)(match_id, seat, incoming.Lapse())
    return redirect("home")


@require_POST
@for_browser
def choose_privacy(request: HttpRequest) -> HttpResponse:
    subject, private = request.POST.get("subject", ""), request.POST.get("private")
    if subject not in privacy.subjects or private not in ("true", "false"):
        detail = "subject, private"
        raise Refusal("bad_message", N_("The message is malformed: %(detail)s"), detail=detail)
    async_to_sync(rates.charge_for_new)(clients.client_of(request))
    browsers = credentials.browsers_of(identity.browser_secret(request))
    privacy.choose(subject, browsers, private == "true")
    home_news.note_players(browsers)
    return JsonResponse({"private": private == "true"})
