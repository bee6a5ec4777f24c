from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

TOPICS_PER_PAGE = 100


def page_of_topics(request: HttpRequest, topics: Any) -> "Page[Any]":
    """The part of a long list that the address asks for. `annotation/topics/_pages.html` links to the others."""
    return Paginator(topics, TOPICS_PER_PAGE).get_page(request.GET.get("page"))
