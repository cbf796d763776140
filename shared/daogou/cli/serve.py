"""`daogou serve`."""

from typing import Annotated

import typer

from daogou.errors import Misconfigured
from daogou.settings import read_settings
from daogou.store.opening import open_backend


def serve(
    host: Annotated[str, typer.Option(help="监听地址；对外服务用 0.0.0.0。")] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="PORT", min=1, max=65535, help="端口。")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="进程数，一般每核一个。")] = 1,
) -> None:
    """用 HTTP 提供和云函数相同的接口。"""
    import uvicorn

    from daogou.server.protocol import UndelayedHttp

    settings = read_settings()
    if not (settings.app_secrets or settings.trust_openid_header):
        raise Misconfigured(
            "请设置 DAOGOU_APPID 和 DAOGOU_APP_SECRET，否则没有人能登录。只想在本机体验，用 daogou dev"
        )
    open_backend(settings)  # A bad address is reported here, once, instead of by each worker.
    uvicorn.run(
        "daogou.server.app:app_from_environment",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        # uvloop accepts one connection a round, so under load a new one could wait for many seconds.
        loop="asyncio",
        http=UndelayedHttp,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        # Longer than a load balancer's usual 60 s, so that it never reuses a socket as we close it.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=8,
    )
