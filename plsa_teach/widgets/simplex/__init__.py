"""The simplex lab: figure 18.5 as EM runs."""
