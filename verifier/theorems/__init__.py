"""The constructions and bounds of the unstable formula theorem, made executable."""
