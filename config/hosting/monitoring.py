"""`/healthz` and `/metrics`."""

import os
from collections.abc import Iterator
from pathlib import Path

from django import db
from django.conf import settings
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from accounts.models import Mail
from config.hosting import health
from games.models import Game
from games.rules.state import Status


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    faults = list(health.faults())
    return HttpResponse("\n".join(faults or ["ok"]) + "\n", "text/plain", 503 if faults else 200)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        advice = "Send TERCET_METRICS_TOKEN as “Authorization: Bearer TOKEN”.\n"
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse(advice, "text/plain; charset=utf-8", 401, headers=challenge)
    body = generate_latest(_counted()) + generate_latest(_Stored())
    return HttpResponse(body, CONTENT_TYPE_PLAIN_0_0_4)


def _counted() -> Collector:
    """The counters of all of this server's workers, added up."""
    if not (folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR")):
        return REGISTRY
    # A worker that was killed has left its count of sockets behind.
    for path in Path(folder).glob("gauge_livesum_*.db") if os.name == "posix" else ():
        try:
            os.kill(int(path.stem.rpartition("_")[2]), 0)
        except OSError:
            path.unlink(missing_ok=True)
    return multiprocess.MultiProcessCollector(CollectorRegistry())  # type: ignore[no-untyped-call]


class _Stored(Collector):
    """Figures that are read from the database, and left out while it is away."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        live = Game.objects.filter(deadline__isnull=False)
        try:
            counts = dict(live.values_list("status").annotate(Count("id")))
            oldest = live.aggregate(at=Min("deadline"))["at"] or timezone.now()
            mail = Mail.objects.count()
        except db.Error:
            return
        games = GaugeMetricFamily("tercet_games", "Games that are not over.", labels=["status"])
        for status in (Status.WAITING, Status.PLAYING):
            games.add_metric([status], counts.get(status, 0))
        yield games
        late = max(0, (timezone.now() - oldest).total_seconds())
        yield GaugeMetricFamily("tercet_deadline_lag_seconds", "Of the oldest that is due.", late)
        yield GaugeMetricFamily("tercet_mail_waiting", "Messages that are not sent yet.", mail)
