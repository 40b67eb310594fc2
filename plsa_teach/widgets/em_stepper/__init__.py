"""The stepper: EM, half a step at a time."""
