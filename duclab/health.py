"""`/health/`, for load balancers and monitors."""

import logging
import shutil
from datetime import timedelta
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotation.formats.limits import MIB
from annotation.jobs.models import Job
from duclab.middleware import Handler

LEAST_FREE_BYTES = 8 * MIB
WORKERS_MISSED_AFTER = timedelta(minutes=1)

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: Handler) -> Handler:
    """Not a view: a load balancer asks by IP address and in plain HTTP, which the site refuses."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/health/", "/health"):
            return get_response(request)
        status = health()
        # A site without workers still saves, so it must stay in the load balancer.
        code = 200 if status in ("ok", "no worker") else 503
        return JsonResponse({"status": status}, status=code)

    return middleware


def health() -> str:
    if connection.vendor == "sqlite" and free_bytes(Path(connection.settings_dict["NAME"]).parent) < LEAST_FREE_BYTES:
        return "disk full"
    try:
        return "no worker" if lacks_worker() else "ok"
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return "no database"


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def lacks_worker() -> bool:
    since = timezone.now() - WORKERS_MISSED_AFTER
    is_overdue = DBTaskResult.objects.ready().filter(enqueued_at__lt=since).exists()
    return is_overdue and not Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__gt=since).exists()
