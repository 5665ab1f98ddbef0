"""`make bench`: this saga and two orchestrators on the same work. docs/benchmarks.md has the method."""
