"""Lists of lists: in brackets, in LaTeX, in JSON or in memory."""
