"""/metrics, in Prometheus's format."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from games.computer import pool
from games.limits import concurrency
from games.metrics import metrics
from games.pages import lan_address
from games.storage.database import in_database
from mastermind_site.hosting import proxy
from notifications.models import Notice
from scoring.refusal import Refusal

PROXY_HEADERS = ("x-forwarded-", "forwarded", "x-real-ip", "via")  # how their names begin


class _Readings(NamedTuple):
    owed: int | None

    def collect(self) -> Iterator[Metric]:
        yield from metrics().registry.collect()
        yield GaugeMetricFamily("mastermind_sockets", "Open sockets.", concurrency.open_sockets())
        jobs = GaugeMetricFamily("mastermind_solver_queue", "Jobs in a queue.", labels=["queue"])
        for name, queue in pool.QUEUES.items():
            jobs.add_metric([name], queue().jobs)
        yield jobs
        if self.owed is not None:
            meaning = "Notifications yet to be sent, by any process."
            yield GaugeMetricFamily("mastermind_notifications_owed", meaning, self.owed)
        yield from PROCESS_COLLECTOR.collect()


def _may_read(request: HttpRequest) -> bool:
    """A proxy on this computer comes from loopback too. Its headers or the host give it away."""
    if any(name.lower().startswith(PROXY_HEADERS) for name in request.headers):
        return False
    peer, (host, _) = request.META.get("REMOTE_ADDR", ""), split_domain_port(request.get_host())
    if proxy.is_loopback(peer):
        return lan_address.is_this_machine_only(host)
    return proxy.is_in(peer, settings.METRICS_FROM)


@require_safe
@never_cache
async def scrape(request: HttpRequest) -> HttpResponse:
    if not _may_read(request):
        raise Http404
    owed = None
    with suppress(Refusal):  # the rest matters most while the database is down
        owed = await in_database(Notice.objects.count)
    return HttpResponse(generate_latest(_Readings(owed)), content_type=CONTENT_TYPE_LATEST)
