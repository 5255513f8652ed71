"""/about/: who hosts this server, what it stores, and for how long."""

from collections.abc import Mapping
from datetime import timedelta
from operator import attrgetter

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from challenges.models import QUIET_TIME
from games import runtime
from games.players import identity
from games.storage import columns
from mastermind_site.hosting.models import Pruning
from scoring.refusal import N_

# What is kept, and the flags of `prune` that remove it.
KEPT = {
    N_("Invitations that nobody took"): ("invitations", "unfinished"),
    N_("Unfinished games alone or against the computer"): ("abandoned", "unfinished"),
    N_("Other unfinished matches"): ("unfinished",),
    N_("Finished matches"): ("finished",),
}


@transaction.atomic
def note_pruning(ages: Mapping[str, timedelta | None]) -> None:
    """The server removes nothing by itself, so the true periods are those that `prune` is given."""
    now = columns.moment(runtime.world().now())
    given = {flag: age.days for flag, age in ages.items() if age is not None}
    Pruning.objects.all().delete()
    rows = (Pruning(flag=flag, days=days, ran_at=now) for flag, days in given.items())
    Pruning.objects.bulk_create(rows, ignore_conflicts=True)


def _last_pruning(runs: list[Pruning], flags: tuple[str, ...]) -> Pruning | None:
    """Of those flags, the one that removes soonest."""
    return min((run for run in runs if run.flag in flags), key=attrgetter("days"), default=None)


@require_safe
@never_cache
def about(request: HttpRequest) -> HttpResponse:
    runs = list(Pruning.objects.all())
    context = {
        "contact": settings.CONTACT,
        "kept": [(what, _last_pruning(runs, flags)) for what, flags in KEPT.items()],
        "cookie_days": timedelta(seconds=identity.COOKIE_AGE).days,
        "quiet_days": QUIET_TIME.days,
    }
    return render(request, "hosting/about.html", context)
