"""Claims about all classes, and the search for classes that break them."""
