"""The lecture's slides, which are a page of each edition of the site."""
