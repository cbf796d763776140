"""The `merchant` cloud function, for the shop's staff."""

from daogou.entries.cloud import CloudFunction
from daogou.entries.merchant import handle

main = CloudFunction(handle)
