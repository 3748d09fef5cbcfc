"""What answers any question: the driver, the bounds, and the engines. It names no question."""
