"""The trusted part: the reference checker, its faster twin, and the words of assurance."""
