import re
import subprocess
import sys
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from league import VERSION
from league.accounts import first_invitation
from league.pages.help.manual import CONTENTS, FOLDER, page_names, read_page
from league.pages.help.topics import TOPICS
from tests import released
from tests.furnished import address, furnish, routes
from tests.servers import ROOT


def leads_nowhere(link, at="start"):
    file, _hash, anchor = link.partition("#")
    if file and not file.endswith(".md"):
        return not (FOLDER / file).is_file()
    name = file.removesuffix(".md") or at
    return name not in page_names() or bool(anchor and anchor not in [each.anchor for each in read_page(name).headings])


def test_every_link_in_the_manual_and_into_it_leads_somewhere():
    links = [
        (link, name) for name in page_names() for link in re.findall('(?:href|src)="([^"]+)', read_page(name).html)
    ]
    links += [(link, "") for link in (*TOPICS.values(), *(f"{name}.md" for name in CONTENTS))]
    links += [(link, "") for link in re.findall(r"\]\(docs/([^)]+)", (ROOT / "README.md").read_text("utf-8"))]
    assert len(links) > 100 and leads_nowhere("night.md#no-such-part")
    assert str([each for each in links if not each[0].startswith("https:") and leads_nowhere(*each)]) == "[]"


@pytest.mark.thorough
def test_every_screen_of_the_admin_has_one_link_to_its_part(admin_client):
    club, without = furnish(past_nights=1), []
    for route in sorted({route for route in routes() if route.startswith("/admin/")}):
        answer = admin_client.get(address(route, club))
        if answer.status_code == 200 and not answer.streaming and b'class="nm rail"' in answer.content:
            without += [route] if answer.text.count('href="/help/') != 1 else []
    assert without == []


def test_help_needs_no_login_and_has_its_pictures(client, db):
    page = client.get("/help/", follow=True).text
    assert "Your first night" in page and 'href="night.md#having-the-tables-drawn"' in page
    assert client.get("/help/images/console.png")["Content-Type"] == "image/png"
    assert [client.get(f"/help/{path}").status_code for path in ("nothing.md", "images/none.png")] == [404, 404]


def test_the_version_is_shown_in_the_admin_and_by_the_command(admin_client):
    printed = subprocess.check_output([sys.executable, ROOT / "manage.py", "--version"], text=True)
    assert printed == f"Newmarket League {VERSION}\n" and VERSION != "1.0.0"
    assert printed.strip() in admin_client.get("/admin/settings/").text


@pytest.mark.django_db(transaction=True)
def test_a_successor_who_restores_a_backup_makes_their_own_login_there_and_then(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup = SimpleUploadedFile("club.zip", released.BACKUP.read_bytes())
    answer = client.post(first_invitation(), {"restore": "", "file": backup}, follow=True)
    link = unescape(re.search('href="([^"]+)">Make your own login', answer.text)[1])
    client.post(link, {"username": "zara", "password1": "four horses running", "password2": "four horses running"})
    assert User.objects.get(username="zara").is_superuser and client.get("/admin/settings/").status_code == 200
