"""The two ways in which work stops early."""


class ShelverError(Exception):
    """A job could not be done. The message names the cause and is shown to the user as it is."""


class Cancelled(Exception):
    """The user, or newer work, cancelled the job."""
