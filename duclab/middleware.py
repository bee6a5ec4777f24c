from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from annotation.formats.limits import MIB, RUN

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_IMPORT = 4096 * MIB
LARGEST_REQUEST = 2 * RUN.size  # so that a run somewhat over its limit gets its message in the form
CONTENT_SECURITY_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("X-Content-Type-Options", "nosniff")
        # Back must not bring up an editor with an old text, nor anyone's work after they sign out.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Django would first copy an upload of any size to disk, whoever sends it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        most = LARGEST_IMPORT if request.path.endswith("/overview/import/") else LARGEST_REQUEST
        if length.isdecimal() and int(length[:20]) > most:
            message = f"This upload is over {most // MIB:,} MiB, and nothing was stored.\n"
            return HttpResponse(message, status=413, content_type="text/plain")
        return get_response(request)

    return middleware
