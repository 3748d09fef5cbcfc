"""Set systems and matrices as programs print them, and as people type them for those programs."""

import json


def listed(items, left="[", right="]", between=", "):
    return left + between.join(map(str, items)) + right


def nested(outer, inner, between=", ", within=", "):
    return lambda lists: listed((listed(each, *inner, within) for each in lists), *outer, between)


def on_lines(pattern, between=", "):
    return lambda lists: "".join(
        pattern.format(i=i, items=between.join(map(str, each))) + "\n"
        for i, each in enumerate(lists, 1)
    )


def around(before, write, after=""):
    return lambda lists: before + write(lists) + after


def spelled(zero, one, write):
    return lambda rows: write([[(zero, one)[bit] for bit in row] for row in rows])


def gap_list(items):
    is_range = len(items) > 2 and items == list(range(items[0], items[-1] + 1))
    return f"[ {items[0]} .. {items[-1]} ]" if is_range else listed(items, "[ ", " ]")


def r_printout(sets):
    return "".join(f"[[{i}]]\n{listed(s, '[1] ', '', ' ')}\n\n" for i, s in enumerate(sets, 1))


def r_matrix(rows):
    header = listed((f"[,{j}]" for j in range(1, len(rows[0]) + 1)), "     ", "\n", " ")
    return header + on_lines("[{i},]    {items}", "    ")(rows)


def by_columns(rows):
    return [cell for column in zip(*rows, strict=True) for cell in column]


def sage_blocks(rows):
    lines = [f"[{row[0]}|{' '.join(map(str, row[1:]))}]" for row in rows]
    return "\n".join([lines[0], f"[-+{'-' * (2 * len(rows[0]) - 3)}]", *lines[1:]])


def marked(command):
    """The first row and the first column."""
    return lambda rows: LATEX_MATRIX(
        [
            [bit if i and j else command % bit for j, bit in enumerate(row)]
            for i, row in enumerate(rows)
        ]
    )


def sized(pattern, write):
    def with_sizes(lists):
        points = len({item for each in lists for item in each})
        return pattern.format(b=len(lists), v=points, k=len(lists[0])) + "\n" + write(lists)

    return with_sizes


SQUARE, BRACES = nested("[]", "[]"), nested("{}", "{}")
BARE, STRINGS = on_lines("{items}", " "), on_lines("{items}", "")
LATEX_MATRIX = around("\\begin{bmatrix}\n", on_lines("{items} \\\\", " & "), "\\end{bmatrix}")

SETS = {
    "Python, sets": lambda sets: str(list(map(set, sets))),
    "Python, frozen": lambda sets: str(list(map(frozenset, sets))),
    "Python, lists": around("blocks = ", SQUARE),
    "Python, tuples": lambda sets: str(list(map(tuple, sets))),
    "Python, strings": lambda sets: str([set(map(str, each)) for each in sets]),
    "Python, dictionary": lambda sets: str({f"e{i}": set(each) for i, each in enumerate(sets)}),
    "Python, comments": around("H = [\n", on_lines("    {{{items}}},  # set {i} (of many)"), "]"),
    "Python, one to a line": on_lines("[{items}]"),
    "JSON": lambda sets: json.dumps(sets, indent=1),
    "JSON, named": lambda sets: json.dumps({f"e{i}": each for i, each in enumerate(sets)}),
    "Sage, call": around("sage: IncidenceStructure(", SQUARE, ")"),
    "Sage, Set": nested(("Set([", "])"), ("Set([", "])")),
    "GAP": lambda sets: listed(map(gap_list, sets), "B := [ ", " ];;", ",\n  "),
    "Mathematica": around("Out[3]= ", BRACES),
    "Mathematica, comment": around("(* the blocks *)\nb = ", BRACES, ";"),
    "MATLAB": around("S = ", nested("{}", "[]", within=" "), "; % blocks"),
    "R": around("sets <- ", nested(("list(", ")"), ("c(", ")"))),
    "R, named": around("list(\n", on_lines("  b{i} = c({items}),"), ")"),
    "LaTeX": around("$\\mathcal{H} = ", nested(("\\left\\{", "\\right\\}"), ("\\{", "\\}")), "$."),
    "LaTeX, aligned": around(
        "\\begin{align*}\n", on_lines("B_{{{i}}} &= \\{{{items}\\}}, \\\\"), "\\end{align*}"
    ),
    "named": on_lines("B{i} = {{{items}}}"),
    "named, with colons": on_lines("h{i}: {{{items}}}"),
    "named, with a title": around("A design (simple)\n\n", on_lines("Block {i} = {{{items}}};")),
    "braces": on_lines("{{{items}}}", " "),
    "braces on one line": nested(("", ""), "{}"),
    "braces under sizes": sized("{v} {b}", on_lines("{{{items}}}")),
    "bare": BARE,
}
# No reader is written for these. They must be refused, with no advice that misreads.
OTHER_SETS = {
    "R, printed": r_printout,
    "MATLAB, printed": on_lines("{{[{items}]}}", " "),
    "GAP, record": sized("rec( v := {v}, blocks :=", around("", SQUARE, " )")),
    "points and blocks": sized("X = {{1, ..., {v}}}", around("B = ", BRACES)),
    "Magma, indexed": lambda sets: BRACES(sets).replace("{", "{@ ").replace("}", " @}"),
    "with a title": sized("Some design", BARE),
    "v and b": sized("{v} {b}", BARE),
    "b and v": sized("{b} {v}", BARE),
    "b": sized("{b}", BARE),
    "size before each": lambda sets: BARE([line for s in sets for line in ([len(s)], s)]),
    "padded": lambda sets: BARE([each + [0] * (9 - len(each)) for each in sets]),
    "padded, in brackets": lambda sets: SQUARE([each + [0] * (9 - len(each)) for each in sets]),
    "with support": on_lines("{items} #SUP: {i}", " "),
    "with counts": on_lines("{items} ({i})", " "),
    "libsvm": lambda sets: BARE([[1, *(f"{item}:1" for item in each)] for each in sets]),
    "run together": lambda sets: listed(("".join(map(str, each)) for each in sets), "{", "}"),
    "run together, bare": lambda sets: " ".join("".join(map(str, each)) for each in sets),
    "shortened": lambda sets: BRACES(sets).replace("}, {", "}, ..., {", 1)[:-1] + ", {12}}",
}
MATRICES = {
    "Python, tuples": lambda rows: str(list(map(tuple, rows))),
    "Python, tuples on lines": on_lines("({items})"),
    "Python, strings": lambda rows: str(STRINGS(rows).split()),
    "Python, NumPy's integers": spelled("np.int64(0)", "np.int64(1)", SQUARE),
    "Python, comments": around("H = [  # rows\n", on_lines("  [{items}],  # h{i} [ok]"), "]"),
    "Sage": on_lines("[{items}]", " "),
    "Sage, blocks": sage_blocks,
    "Sage, call": around("matrix(GF(2), ", SQUARE, ")"),
    "Sage, vectors": around("[\n", on_lines("({items}),"), "]"),
    "GAP": around("gap> M := ", nested(("[ ", " ]"), ("[ ", " ]"), ",\n  "), ";"),
    "GAP, Display": spelled(".", "1", on_lines(" {items}", " ")),
    "Mathematica": around("MatrixForm[", BRACES, "]"),
    "Mathematica, truths": spelled("False", "True", around("m = ", BRACES, " // MatrixForm")),
    "MATLAB": nested(("A = [", "];"), ("", ""), "; ", " "),
    "MATLAB, comments": around("A = [\n", on_lines("{items}; % row {i}", " "), "];"),
    "R": around("m <- ", nested(("rbind(", ")"), ("c(", ")"))),
    "R, integers": spelled("0L", "1L", nested(("list(", ")"), ("c(", ")"))),
    "R, printed": r_matrix,
    "LaTeX": LATEX_MATRIX,
    "LaTeX, bold": marked("\\mathbf{%d}"),
    "LaTeX, underlined": marked("$\\underline{%d}$"),
    "LaTeX, coloured": marked("\\textcolor{red}{%d}"),
    "LaTeX, old bold": marked("{\\bf %d}"),
    "LaTeX, tuples": nested(("$\\{", "\\}$"), "()"),
    "named": on_lines("h{i} = ({items})"),
    "named, with colons": on_lines("h{i}: [{items}]"),
    "strings in braces": lambda rows: listed(STRINGS(rows).split(), "C = {", "}", ",\n"),
    "strings of 1 and -": spelled("-", "1", STRINGS),
    "comments": on_lines("{items}  # concept {i}, say", " "),
    "sizes": lambda rows: f"{len(rows)} {len(rows[0])}\n" + BARE(rows),
    "sizes on lines": lambda rows: f"{len(rows[0])}\n{len(rows)}\n" + STRINGS(rows),
}
OTHER_MATRICES = {
    "R, by columns": lambda rows: listed(by_columns(rows), "matrix(c(", f"), nrow={len(rows)})"),
    "R, dput": lambda rows: listed(
        by_columns(rows), "structure(c(", f"), dim = c({len(rows)}L, {len(rows[0])}L))"
    ),
    "R, cbind": lambda rows: nested(("cbind(", ")"), ("c(", ")"))(zip(*rows, strict=True)),
    "MATLAB, columns": lambda rows: nested("[]", "[]", within="; ")(zip(*rows, strict=True)),
    "GAP, field": spelled("0*Z(2)", "Z(2)^0", SQUARE),
    "Python, columns": lambda rows: str(
        {f"x{j}": list(column) for j, column in enumerate(zip(*rows, strict=True))}
    ),
    "LaTeX, unknown mark": lambda rows: LATEX_MATRIX(
        [[f"\\mine{{{row[0]}}}", *row[1:]] for row in rows]
    ),
    "strings on one line": lambda rows: " ".join(STRINGS(rows).split()),
    "strings in braces on lines": on_lines("{{{items}}}", ""),
    "strings and counts": on_lines("{items},{i}", ""),
    "strings and names": on_lines("{items} h{i}", ""),
    "strings and labels": on_lines("{items}\t1", ""),
    "names last": on_lines("{items} h{i}", " "),
    "counts last": on_lines("{items}, 1{i}"),
    "note below": around("", STRINGS, "\nAll rows differ."),
}
