"""Reading the quarry into one in-memory graph. Plain Python, without Django."""
