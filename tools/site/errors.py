"""The one error that a build reports."""


class SiteError(RuntimeError):
    """The site could not be built. The folder is as it was."""
