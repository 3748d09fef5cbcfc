"""Comparing solvers on instances whose answers are certified."""
