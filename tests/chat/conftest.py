import pytest

from tests.chat_server import ChatServer


@pytest.fixture
def server(monkeypatch):
    with ChatServer() as scripted:
        for name, value in scripted.environment.items():
            monkeypatch.setenv(name, value)
        yield scripted
