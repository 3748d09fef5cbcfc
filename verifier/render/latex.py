"""A name as LaTeX for the typewriter font. It needs no package, and no name can act as a command.

Each character is looked up by itself, so the only commands are those in the tables here.
"""

import re
import unicodedata

_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0308\u030a\u030c\u0327", "`'^~=u\"rvc", strict=True)
)
_LETTERS = {"ß": "ss", "ø": "o", "Ø": "O", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
# The typewriter font has other symbols where these need a stroke or an accent.
_ROMAN_LETTERS = {"ł": "l", "Ł": "L", "ő": "H{o}", "Ő": "H{O}", "ű": "H{u}", "Ű": "H{U}"}
_PUNCTUATION = str.maketrans(
    "\u2010\u2013\u2014\u2212\u2018\u2019\u201c\u201d", "----''\"\""
) | str.maketrans({"…": "..."})
_SCRIPTS = {"<sub>": "textsubscript", "<super>": "textsuperscript"}
# Each character, and then its command in math mode.
_MATH = """
    ∧wedge ∨vee ¬neg ⊕oplus ⊗otimes ⊤top ⊥bot ∀forall ∃exists ⊢vdash ⊨models
    ∅emptyset ∩cap ∪cup ∖setminus △triangle ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq
    ≤leq ≥geq ≠neq ≈approx ≡equiv ≅cong ≺prec ≻succ ∣mid ×times ÷div ±pm ·cdot ⋅cdot ∘circ •bullet
    →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto
    ↑uparrow ↓downarrow ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil
    ∞infty √surd ∂partial ∑Sigma ∏Pi ∆Delta ℓell ℵaleph †dagger
    αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa
    λlambda μmu µmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
"""  # noqa: RUF001
_SYMBOLS = {entry[0]: entry[1:] for entry in _MATH.split()}


def latex_text(text: str) -> str:
    return "".join(filter(None, map(_command_for, spelled_for_latex(text))))


def spelled_for_latex(text: str) -> str:
    """What a reader will see: a character that the fonts lack becomes its code point."""
    characters = unicodedata.normalize("NFC", text).translate(_PUNCTUATION)
    return "".join(c if _command_for(c) else f"[U+{ord(c):04X}]" for c in characters)


def _command_for(character: str) -> str | None:
    if character.isascii():
        # A symbol goes by its place in the font.
        is_plain = character.isalnum() or character in " .,:()/=+"
        return character if is_plain else rf"\char{ord(character)}{{}}"
    if character in _SYMBOLS:
        return rf"\ensuremath{{\{_SYMBOLS[character]}}}"
    if character in _LETTERS:
        return rf"{{\{_LETTERS[character]}}}"
    if character in _ROMAN_LETTERS:
        return rf"\textnormal{{\{_ROMAN_LETTERS[character]}}}"
    parts = unicodedata.normalize("NFKD", character)
    script = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])
    if script and re.fullmatch("[A-Za-z0-9+=()−]", parts):
        return rf"\{script}{{{latex_text(parts)}}}"
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if re.fullmatch("[A-Za-z]", letter) and len(accents) == 1 and accents[0] in _ACCENTS:
        return rf"\{_ACCENTS[accents[0]]}{{{letter}}}"
    return None
