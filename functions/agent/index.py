"""Cloud function `agent`: a shopper's turn."""

import time

_IMPORTS_BEGAN = time.monotonic()

from daogou.entries.agent import handle  # noqa: E402
from daogou.entries.cloud import CloudFunction  # noqa: E402

main = CloudFunction(handle, _IMPORTS_BEGAN)
