"""A request that is turned down."""

from http import HTTPStatus

from dicetable.errors import DicetableError


class RefusedError(DicetableError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def busy(what: str) -> RefusedError:
    return RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, f"too many {what}: try again in a moment")
