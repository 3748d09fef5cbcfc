"""Formats with a row of cells for each concept."""
