"""A program written against a release keeps working."""

from pathlib import Path

import interface


def test_every_release_keeps_its_commands_flags_keys_and_signatures():
    releases = list(Path(__file__).with_name("frozen").glob("interface-*.txt"))
    promised = {fact for release in releases for fact in release.read_text().splitlines()}
    assert promised
    assert sorted(promised - interface.facts()) == []
