"""Many quantities of many classes, as a table for a paper."""
