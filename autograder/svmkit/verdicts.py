"""The two ways in which a test turns an answer down."""


class NotAttempted(AssertionError):
    def __init__(self, name: str, lack: str = "has no answer yet") -> None:
        super().__init__(f"`{name}` {lack}.")


class Incorrect(AssertionError):
    """The message is for the student. `mistake` names the misconception, if it is a known one."""

    def __init__(self, message: str, mistake: str = "") -> None:
        super().__init__(message)
        self.mistake = mistake
