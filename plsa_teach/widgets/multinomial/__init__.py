"""The multinomial lab: exact probabilities beside sampled frequencies."""
