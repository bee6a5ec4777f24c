class InputError(Exception):
    """Something that the user can put right. The message is shown as it is, so it says what to change."""


class NotNow(Exception):
    """Work that is closed to its author at present, and may open again. What they sent is held until then."""


class ClosedError(InputError, NotNow):
    pass
