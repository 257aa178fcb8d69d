"""Groups that play together: clubs, and classes with their lessons."""
