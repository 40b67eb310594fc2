"""The restarts lab: local optima."""
