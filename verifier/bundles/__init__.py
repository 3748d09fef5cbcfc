"""Folders of evidence that stand alone. The checker has the rules for reading one."""
