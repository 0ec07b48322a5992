"""The compose file, as Compose itself reads it."""

import json
import re
import shutil
import subprocess
from ipaddress import ip_network

import pytest

from tests.support.programs import ENVIRONMENT, ROOT, need

NODES = ("server", "node2", "node3")


@pytest.fixture
def configured(tmp_path):
    def configured(*settings, profiles=("cluster", "tls")):
        shutil.copy(ROOT / "docker-compose.yml", tmp_path)
        if settings:
            (tmp_path / ".env").write_text("\n".join(settings))
        command = [need("docker-compose"), *(f"--profile={name}" for name in profiles), "config", "--format=json"]
        environment = {name: ENVIRONMENT[name] for name in ("PATH", "HOME")}
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment))

    return configured


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CRESCENT_REDIS", "rediss://redis.example.org:6380/2"),
        ("CRESCENT_TRUSTED_PROXIES", "10.0.0.0/8,172.30.87.1"),
        ("CRESCENT_PUBLIC_URL", "https://race.example.org"),
        ("CRESCENT_CHAT_RATE", "5"),
    ],
)
def test_a_setting_in_the_env_file_reaches_every_node(configured, name, value):
    services = configured(f"{name}={value}")["services"]
    assert {services[node]["environment"][name] for node in NODES} == {value}


def test_by_default_the_server_uses_the_bundled_redis(configured):
    assert configured()["services"]["server"]["environment"]["CRESCENT_REDIS"] == "redis://redis:6379/0"


def test_by_default_only_the_two_proxies_are_trusted(configured):
    services = configured()["services"]
    proxies = [services[name]["networks"]["default"]["ipv4_address"] for name in ("nginx", "caddy")]
    assert services["server"]["environment"]["CRESCENT_TRUSTED_PROXIES"].split(",") == proxies


def test_a_port_in_the_env_file_is_published_and_leads_to_the_server(configured):
    server = configured("CRESCENT_PORT=9000")["services"]["server"]
    (port,) = server["ports"]
    assert (port["published"], port["target"], server["environment"]["CRESCENT_PORT"]) == ("9000", 8765, "8765")


def open_to_others(project):
    ports = [port for service in project["services"].values() for port in service.get("ports", [])]
    return {port["published"] for port in ports if port.get("host_ip") != "127.0.0.1"}


@pytest.mark.parametrize("settings", [[], ["DOMAIN=race.example.org"]])
def test_by_default_only_caddy_is_open_to_other_computers(configured, settings):
    assert open_to_others(configured(*settings)) == {"80", "443"}


def test_bind_opens_the_plain_ports(configured):
    assert open_to_others(configured("BIND=0.0.0.0", profiles=["cluster"])) == {"8765", "8080"}


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_the_documented_backup_file_is_on_a_volume_that_the_server_owns(configured, command):
    manual, dockerfile = ((ROOT / name).read_text("utf-8") for name in ("docs/hosting.md", "Dockerfile"))
    folder = re.search(rf"docker compose exec server crescent-admin {command} (/\w+)/", manual)[1]
    volumes = configured()["services"]["server"]["volumes"]
    assert folder in [volume["target"] for volume in volumes if volume["type"] == "volume"]
    assert folder in re.search(r"install -d -o crescent (.*)", dockerfile)[1].split()


@pytest.mark.parametrize(
    ("setting", "upstreams"),
    [
        ("DOMAIN=race.example.org", "server:8765"),
        ("UPSTREAM=nginx", "nginx:8765"),
        ("UPSTREAMS=server:8765 node2:8765", "server:8765 node2:8765"),
    ],
)
def test_the_env_file_says_where_caddy_sends_players(configured, setting, upstreams):
    assert configured(setting)["services"]["caddy"]["environment"]["UPSTREAMS"] == upstreams


def test_caddy_publishes_its_ports_through_a_network_with_ipv6(configured):
    project = configured()
    networks = [project["networks"][key] for key in project["services"]["caddy"]["networks"]]
    first = min(networks, key=lambda network: network["name"])
    assert first["enable_ipv6"] and ip_network(first["ipam"]["config"][0]["subnet"]).version == 6


def test_without_caddy_the_host_needs_no_ipv6(configured):
    networks = configured(profiles=["cluster"])["networks"]
    assert [network.get("enable_ipv6", False) for network in networks.values()] == [False]
