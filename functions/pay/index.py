"""The `pay` cloud function, which alone holds the payment keys."""

from daogou.entries.cloud import CloudFunction
from daogou.entries.pay import handle

main = CloudFunction(handle)
