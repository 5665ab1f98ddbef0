"""`make bench`: this saga, an earlier release and orchestrators on the same work. docs/benchmarks.md has the method."""
