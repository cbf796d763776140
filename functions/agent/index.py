"""Cloud function `agent`: a shopper's turn."""

import gc
import time

_IMPORTS_BEGAN = time.monotonic()
# Imports make objects that live for good, which the default threshold would scan again and again.
gc.set_threshold(50_000)

from daogou.entries.agent import handle  # noqa: E402
from daogou.entries.cloud import CloudFunction  # noqa: E402

main = CloudFunction(handle, _IMPORTS_BEGAN)
