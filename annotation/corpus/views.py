from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from annotation.campaigns.access import MemberRequest, member_view
from annotation.campaigns.models import Role
from annotation.corpus.forms import SearchForm
from annotation.corpus.models import Document
from annotation.corpus.search import marked_document

# In characters. A book among the results would otherwise be sent again with each letter typed.
LONGEST_SHOWN_UNASKED = 100_000


@require_safe
@vary_on_headers("HX-Request")
@member_view(Role.ORGANIZER, Role.ASSESSOR)
def corpus(request: MemberRequest) -> HttpResponse:
    form = SearchForm(request.GET, campaign=request.campaign)
    results = form.results()
    opened = results.hits[-1 if "backwards" in request.GET else 0] if results else None
    context = {"form": form, "results": results, "opened": opened, "longest_unasked": LONGEST_SHOWN_UNASKED}
    template = "_results.html" if request.htmx else "corpus.html"
    return render(request, f"annotation/corpus/{template}", context)


@require_safe
@vary_on_headers("HX-Request")
@member_view(Role.ORGANIZER, Role.ASSESSOR)
def document(request: MemberRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Document.objects.of(request.campaign), pk=pk)
    marked = marked_document(request.campaign, found, request.GET.get("q", ""))
    template = "_document.html" if request.htmx else "document.html"
    return render(request, f"annotation/corpus/{template}", {"document": found, "marked": marked})
