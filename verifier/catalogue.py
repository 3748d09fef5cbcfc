"""The one list of the questions, each with its line of help.

All else is found by the name, in the module of that name in three packages: `QUESTION` in
`questions`, `RULES` in the reference checker, and `FORMULAS` in `concept_encodings`.
"""

QUESTIONS = {
    "ldim": "Littlestone dimension.",
    "vc": "VC dimension.",
    "halfgraph": "Size of the largest half-graph.",
    "good": "Largest ε-good set of points.",
    "excellent": "Largest ε-excellent set of concepts.",
    "teaching": "Teaching dimension.",
    "rtd": "Recursive teaching dimension.",
    "star": "Star number.",
    "eluder": "Eluder dimension.",
    "nctd": "No-clash teaching dimension.",
    "self_directed": "Mistakes of a learner that picks the order.",
    "membership": "Membership queries that identify a concept.",
    "randomized": "Randomized Littlestone dimension.",
    "hollow_star": "Hollow star number.",
    "compression": "Size of a sample compression scheme.",
}
