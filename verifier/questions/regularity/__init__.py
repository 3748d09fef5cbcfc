"""Stable regularity: few good parts, with no irregular pair. See docs/regularity.md."""
