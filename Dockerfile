FROM python:3.13-slim

ENV DAOGOU_CONTAINER=1 PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore PORT=8000
WORKDIR /src
COPY requirements/container.txt requirements/
RUN pip install --no-deps -r requirements/container.txt
COPY pyproject.toml README.md ./
COPY shared shared
COPY miniprogram miniprogram
COPY tools/preview tools/preview
RUN pip install --no-deps . && useradd --uid 10001 --create-home --home-dir /data daogou

USER daogou
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=3s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['PORT'] + '/healthz')"]
CMD ["daogou", "serve", "--host", "0.0.0.0"]
