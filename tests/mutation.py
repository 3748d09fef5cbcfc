"""Random damage to a certificate."""

import copy

JUNK = [None, True, False, -1, 0, 1, 2, 1.0, 10**30, "0", "size", [], {}, [[]], {"concept": 0}]


def places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate(value, rng):
    """Change one place inside `value`."""
    spots = list(places(value))
    if not spots:
        return
    holder, key = rng.choice(spots)
    old, action = holder[key], rng.random()
    if action < 0.5 and type(old) is int:
        holder[key] = rng.choice([old - 1, old - 1, old + 1, -old, rng.randrange(8)])
    elif action < 0.62:
        del holder[key]
    elif action < 0.7 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(old))
    elif action < 0.85:
        other, other_key = rng.choice(spots)
        holder[key] = copy.deepcopy(other[other_key])
    else:
        holder[key] = copy.deepcopy(rng.choice(JUNK))
