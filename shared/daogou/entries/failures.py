"""Any exception as the reply that a caller gets."""

import logging
import traceback
from typing import Any

from daogou.errors import DaogouError, Unavailable


def failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, TimeoutError):
        error = Unavailable("网络有点慢，请再试一次。")
    if isinstance(error, DaogouError):
        return error.as_reply()
    # The type and the frames only: an exception's text can hold a shopper's words or a connection string.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("daogou").error("unexpected %s\n%s", type(error).__name__, frames)
    return DaogouError("导购出了点问题，请稍后再试。").as_reply()
