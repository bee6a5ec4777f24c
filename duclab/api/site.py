"""The HTTP API. Its operations call the same actions as the pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.docs import DocsBase

from annotation.campaigns.links import site_address
from annotation.errors import InputError
from annotation.version import __version__
from duclab.api import organizing, results, submitting


class PlainDocs(DocsBase):
    """The OpenAPI schema as one of our own pages, which needs no script and no other host."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **_: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        operations = [
            {"method": method.upper(), "path": path, **operation}
            for path, methods in schema["paths"].items()
            for method, operation in methods.items()
        ]
        return render(request, "duclab/api.html", {"operations": operations, "site_address": site_address(request)})


api = NinjaAPI(title="duclab", version=__version__, urls_namespace="api", docs=PlainDocs())
api.add_router("", submitting.router, tags=["Submitting"])
api.add_router("", results.router, tags=["Released results"])
api.add_router("", organizing.router, tags=["Organizing"])


@api.exception_handler(InputError)
def refuse(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=422)


@api.exception_handler(ValidationError)
def name_the_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = " ".join(f"{problem['loc'][-1]}: {problem['msg']}." for problem in error.errors)
    hint = " Send a file as `-F file=@NAME`." if any("file" in problem["loc"] for problem in error.errors) else ""
    return refuse(request, InputError(problems + hint))


@api.exception_handler(AuthenticationError)
def ask_for_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = "Send a valid token as 'Authorization: Bearer TOKEN'. You create one on the site, under API tokens."
    response = api.create_response(request, {"detail": detail}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response
