import io

import pytest
from django.core.management import call_command

from tests.club import SAMPLES


@pytest.fixture
def command(db, tmp_path):
    """Runs `import_results` on a sample's name, or on text or bytes, and returns what it says."""

    def run(source, *flags, season="Autumn"):
        if isinstance(source, str) and "\n" not in source:
            path = SAMPLES / "misread" / source
        else:
            path = tmp_path / "sheet.csv"
            path.write_bytes(source.encode() if isinstance(source, str) else source)
        said = io.StringIO()
        call_command("import_results", path, "--season", season, *flags, stderr=said)
        return said.getvalue()

    return run
