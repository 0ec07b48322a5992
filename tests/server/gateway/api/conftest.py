import pytest

from tests.server.gateway.api import web


@pytest.fixture(autouse=True)
def patient_previews(monkeypatch):
    """A busy machine must not turn a preview into the plain page."""
    monkeypatch.setattr("crescent_server.gateway.http.previews.PATIENCE_SECONDS", 8)


@pytest.fixture
async def club(sqlite_site):
    return await web.club(sqlite_site)
