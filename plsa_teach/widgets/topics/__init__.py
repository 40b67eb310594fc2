"""The topic browser."""
