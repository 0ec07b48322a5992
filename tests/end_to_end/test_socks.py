"""The terminal client behind a real SOCKS proxy."""

import pytest

from tests.support.programs import Program, Server, free_port, need, run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def proxy(tmp_path):
    port = free_port()
    command = [need("microsocks"), "-i", "127.0.0.1", "-p", port, "-u", "ann", "-P", "secret"]
    with Program(command, port, tmp_path / "proxy.log") as proxy:
        yield proxy


@pytest.fixture
def list_rooms(server, tmp_path):
    # The client takes 127.1 for a distant host's name, and the proxy finds that it is this computer.
    def list_rooms(proxy_url, host="127.1"):
        flags = ["--server", f"http://{host}:{server.port}", "--name", tmp_path.name[-20:]]
        return run("crescent", "rooms", *flags, home=tmp_path / "home", socks_proxy=proxy_url, no_proxy="")

    return list_rooms


@pytest.mark.parametrize("scheme", ["socks5h", "socks5", "socks"])
def test_the_client_reaches_a_server_through_the_proxy(list_rooms, proxy, scheme):
    assert list_rooms(f"{scheme}://ann:secret@{proxy.address}").returncode == 0
    assert "connected to" in proxy.log.read_text()


def test_a_proxy_that_refuses_is_named_as_the_reason(list_rooms, proxy):
    assert "SOCKS proxy" in list_rooms(f"socks5h://ann:wrong@{proxy.address}").stderr


def test_a_mistyped_proxy_is_explained(list_rooms):
    assert "Cannot reach" in list_rooms("socks5h://127.0.0.1:port").stderr


def test_a_server_on_this_computer_is_reached_without_the_proxy(list_rooms, proxy):
    assert list_rooms(f"socks5h://ann:wrong@{proxy.address}", host="127.0.0.1").returncode == 0
