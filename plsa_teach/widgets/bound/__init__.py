"""The bound lab: Jensen's bound and the KL gap."""
