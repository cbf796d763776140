"""How long a file may be, in whichever format."""

from daogou.errors import TooLarge

MAX_ROWS = 200_000
HEADER_WITHIN_ROWS = 30


class TooManyRows(TooLarge):
    def __init__(self) -> None:
        super().__init__(f"文件超过 {MAX_ROWS:,} 行，请分成几个文件导入。")
