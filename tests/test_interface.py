"""A program written against a release keeps working."""

from ast import literal_eval

import interface
from locations import FROZEN

# False still means what it did. Without the keyword there is now a proof if one comes cheaply.
NEW_DEFAULTS = {"verifier.refute has prove = False": "verifier.refute has prove = None"}


def test_every_release_keeps_its_commands_flags_keys_and_signatures():
    releases = list(FROZEN.glob("interface-*.txt"))
    lines = [fact for release in releases for fact in release.read_text().splitlines()]
    promised = {NEW_DEFAULTS.get(fact, fact) for fact in lines}
    assert promised
    facts = interface.facts()
    required = dict(fact.split(" requires ") for fact in facts if " requires " in fact)
    broken = []
    for fact in promised - facts:
        name, _, before = fact.partition(" requires ")
        # What was required may become optional, but nothing new may be required.
        if not before or not {*literal_eval(required[name])} <= {*literal_eval(before)}:
            broken.append(fact)
    assert sorted(broken) == []
