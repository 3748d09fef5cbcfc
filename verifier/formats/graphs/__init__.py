"""Formats of graphs, whose concepts are neighbourhoods."""
