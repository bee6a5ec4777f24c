import zipfile
from collections.abc import Iterable
from tempfile import TemporaryFile

from django.http import FileResponse


def zip_download(name: str, files: Iterable[tuple[str, str | bytes]]) -> FileResponse:
    """The files in a folder of this name, in a zip that is built on disk and gone once it is sent."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files:
            archive.writestr(f"{name}/{path}", content)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip")
