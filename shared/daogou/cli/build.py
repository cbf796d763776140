"""`daogou build`."""

from pathlib import Path
from typing import Annotated

import typer

from daogou.errors import InvalidInput


def build(
    names: Annotated[list[str] | None, typer.Argument(help="只打包这些函数；默认全部。")] = None,
    out: Annotated[Path, typer.Option(file_okay=False, help="输出目录。")] = Path("dist"),
) -> None:
    """把每个云函数连同它的依赖打包到 dist/<函数名>/。"""
    from daogou.deploy import bundles

    root = bundles.project_root()
    known = bundles.function_names(root)
    if unknown := [name for name in names or [] if name not in known]:
        raise InvalidInput(f"没有函数 {unknown[0]}，只有 {'、'.join(known)}")
    python = bundles.find_runtime_python()
    for name in names or known:
        bundle = bundles.build_function(root, name, out, python)
        typer.echo(f"{bundle}  压缩后 {bundles.zipped_bytes(bundle) / 1e6:.1f} MB")
    if python is None:
        typer.echo(
            "没找到 python3.10，所以包里没有字节码：能部署，但冷启动更慢。装上它再打包即可。", err=True
        )
