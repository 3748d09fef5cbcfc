"""Back ends that solve a model. They know nothing of the questions."""
