"""Runs a test in a Linux network namespace of its own, whose only interface is loopback.

There it can listen on every address, change the machine's, and announce a name, unheard.
"""

import functools
import os
import subprocess
import sys

import psutil
import pytest
from zeroconf import AddressResolverIPv4, Zeroconf

_INSIDE = "IN_OWN_NETWORK"


def in_own_network(test):
    """The test takes `request` and `tmp_path`, and asks `request` for a fixture with a process."""

    @pytest.mark.long
    @functools.wraps(test)
    def run(**fixtures):
        if os.environ.get(_INSIDE):
            assert not any(interface.isup for interface in psutil.net_if_stats().values())
            ip("link", "set", "lo", "up", "multicast", "on")
            test(**fixtures)
            return
        request = fixtures["request"]
        again = [sys.executable, "-m", "pytest", "-q", "-m", "long", request.node.nodeid]
        subprocess.run(
            ["unshare", "--map-root-user", "--net", *again, "--basetemp", fixtures["tmp_path"]],
            cwd=request.config.rootpath,
            env=os.environ | {_INSIDE: "1"},
            check=True,
        )

    return run


def ip(*words):
    subprocess.run(["ip", *words], check=True)


def add_address(address):
    ip("address", "add", f"{address}/32", "dev", "lo")


def remove_address(address):
    ip("address", "delete", f"{address}/32", "dev", "lo")


def resolve(name, asking_from):
    """By multicast DNS, as a phone does."""
    resolver = AddressResolverIPv4(f"{name}.")
    with Zeroconf([asking_from]) as asker:
        resolver.request(asker, 2000)
    return resolver.parsed_addresses()
