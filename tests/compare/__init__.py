"""Testing a user's own solution with compare."""
