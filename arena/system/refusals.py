"""How each system says that a sandbox has refused something."""

_NOT_ENOUGH_QUOTA = 1816
"""Windows' error code for one process too many in a job."""


def is_refusal(error: BaseException) -> bool:
    is_over_quota = (
        isinstance(error, OSError) and getattr(error, "winerror", 0) == _NOT_ENOUGH_QUOTA
    )
    return isinstance(error, PermissionError) or is_over_quota
