"""The four labs. Each file holds one: its state, its controls and its picture."""
