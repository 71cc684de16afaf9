import pytest

from ratings.pipeline.ingest import ingest
from ratings.sources.options import Options
from tests.written_files import write


@pytest.fixture
def bring(db, tmp_path):
    """Import files, given by name and content, from a new folder."""

    def bring(files, *, dry_run=False, **options):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        for name, content in files.items():
            write(folder / name, content)
        return ingest([folder], Options(**options), dry_run=dry_run)

    return bring
