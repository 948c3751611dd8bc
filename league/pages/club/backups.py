import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from league.backups import automatic
from league.backups.writing import write_backup
from tables.facts import fact
from tables.history import record_change
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


@organiser_page
def backups_page(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        with showing_refusals(request):
            record_change(actor(request), fact("backup_downloaded"))  # it holds every link, and any hands in play
            return _download()
    copies = [(copy.name, automatic.made_at(copy), copy.stat().st_size) for copy in automatic.kept_copies()[:20]]
    context = {"copies": copies, "folder": automatic.folder(), "is_laptop": automatic.is_laptop()}
    return render_admin(request, "league/club/backups.html", _("Backups"), **context)


def _download() -> FileResponse:
    sent = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it, which deletes it)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        path = Path(scratch, f"newmarket-{timezone.localtime():%Y-%m-%d-%H%M}.zip")
        write_backup(path)
        with path.open("rb") as written:
            shutil.copyfileobj(written, sent)
    sent.seek(0)
    return FileResponse(sent, as_attachment=True, filename=path.name)
