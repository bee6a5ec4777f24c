from annotation.corpus.models import Document
from annotation.formats.records import DocumentRecord


def document_record(document: Document) -> DocumentRecord:
    return DocumentRecord(
        number=document.number,
        text=document.text,
        headline=document.headline,
        date=document.date,
        source=document.source,
    )
