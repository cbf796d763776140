"""`python -m daogou`."""

from daogou.cli.main import main

main()
