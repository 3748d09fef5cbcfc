"""The class: its storage, its names, operations on it, and whether it is a graph."""
