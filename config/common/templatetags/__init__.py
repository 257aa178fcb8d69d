"""Tags and filters that any app's templates may use."""
