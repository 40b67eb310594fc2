import pytest

from plsa_teach import set_language


@pytest.fixture(autouse=True)
def _english_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language("en")
