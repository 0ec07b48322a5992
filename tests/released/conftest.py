import pytest

from tests.support.programs import PlainClient, Server, run
from tests.support.released import release


class Person:
    """Somebody who installed the first release, and never upgraded."""

    def __init__(self, name, folder, server):
        self.home, self._flags = folder / name, ("--server", server.url, "--name", name)

    def run(self, *arguments):
        done = run(release().crescent, *arguments, *self._flags, home=self.home)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def play(self, *arguments):
        return PlainClient(self.home, *arguments, *self._flags, program=release().crescent)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Today's."""
    release()
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture(scope="module")
def person(server, tmp_path_factory):
    """The server is shared, so each test uses names of its own."""
    return lambda name: Person(name, tmp_path_factory.mktemp("homes"), server)
