"""Seconds to build a large member of each family: `python benchmarks/families.py`."""

import time

import verifier

MEMBERS = (
    *("balls 10", "boxes 6 3", "boxes 16 2", "decision-lists 6", "flats 7", "halfplanes 16"),
    *("interval-unions 20 3", "interval-unions 40 2", "intervals 300", "juntas 7 3"),
    *("literal-conjunctions 10", "ltf 5", "monotone 5", "monotone-dnf 6 3", "monotone-dnf 7 2"),
    *("orders 9", "paley 1031", "partitions 10", "progressions 80", "random 2000 2000 0.1"),
)

if __name__ == "__main__":
    for member in MEMBERS:
        start = time.process_time()
        data = verifier.generate(*member.split())
        seconds = time.process_time() - start
        print(f"{member:26}{data.concepts:8} × {data.points:<6}{seconds:5.1f} s", flush=True)
