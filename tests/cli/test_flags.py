import itertools
import os
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import typer

from kamchatka.cli.commands import MODULE_OF_COMMAND, build_app
from kamchatka.cli.options import ignore_service_links, variable
from kamchatka.hosting import network
from tests.stack.process import KAMCHATKA

COMMANDS = typer.main.get_command(build_app(list(MODULE_OF_COMMAND))).commands
COMMANDS |= {f"admin {name}": one for name, one in COMMANDS["admin"].commands.items()}


def flags_of(command):
    return {one.opts[0]: one for one in COMMANDS[command].params if one.opts[0].startswith("--")}


def test_every_flag_of_every_command_is_also_a_variable():
    for command in COMMANDS:
        for name, flag in flags_of(command).items():
            assert flag.envvar == f"KAMCHATKA_{name[2:].upper().replace('-', '_')}", command


def test_serve_hands_each_flag_on_in_the_variable_that_its_part_reads():
    of_parts = flags_of("server") | flags_of("gateway")
    for name, flag in flags_of("serve").items():
        if name != "--local-https":
            assert variable(flag.name) == of_parts[name].envvar


@pytest.mark.parametrize("name", [name for name in flags_of("serve") if name.endswith("port")])
def test_a_port_variable_that_kubernetes_set_is_ignored_with_a_warning(name, monkeypatch, capsys):
    flag = flags_of("serve")[name]
    for value, port in (("tcp://10.0.0.11:80", flag.default), ("9000", 9000)):
        monkeypatch.setenv(flag.envvar, value)
        ignore_service_links()
        assert COMMANDS["serve"].make_context("serve", []).params[flag.name] == port
    (warning,) = capsys.readouterr().err.splitlines()
    assert f"Ignoring {flag.envvar}=tcp://" in warning


def test_the_command_starts_among_the_variables_of_a_kubernetes_service():
    links = {"KAMCHATKA_PORT": "tcp://10.0.0.11:80", "KAMCHATKA_SERVICE_PORT": "80"}
    # A missing certificate ends it just after the flags have been read.
    command = [*KAMCHATKA, "serve", "--host", "127.0.0.1", "--tls-cert", "/nowhere.pem"]
    done = subprocess.run(command, env=os.environ | links, capture_output=True, text=True)
    warning, failure = done.stderr.splitlines()
    assert ("Kubernetes" in warning, "--tls-" in failure, done.returncode) == (True, True, 1)


def test_the_hosting_page_explains_every_flag_of_the_three_services():
    page = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    for command in ("serve", "server", "gateway"):
        assert [name for name in flags_of(command) if f"`{name}`" not in page] == []


def test_the_default_address_is_the_one_that_a_phone_on_the_wifi_can_reach(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "wg0": "10.8.0.2",
        "eth0": "192.168.0.9",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    seconds = itertools.count()
    monkeypatch.setattr(network, "time", SimpleNamespace(monotonic=lambda: -next(seconds)))
    following = network.public_url_for(None, "0.0.0.0", 8080, tls=False)
    assert network.current_url(following) == "http://192.168.1.20:8080"
    entries["wlan0"][0].address = "192.168.7.31"
    assert network.current_url(following) == "http://192.168.7.31:8080"
    assert network.current_url("http://192.168.1.20:8080") == "http://192.168.1.20:8080"
    assert network.public_url_for(None, "::1", 443, tls=True) == "https://[::1]"
