"""Formats that list the points of each concept."""
