#!/bin/sh
# Installs what the mini-program's checks and browser tests need. Safe to repeat.
set -eu
cd "$(dirname "$0")/.."

missing=""
command -v node >/dev/null && command -v npm >/dev/null || missing="$missing nodejs npm"
command -v chromium >/dev/null || missing="$missing chromium"
[ -n "$(fc-list :lang=zh-cn 2>/dev/null)" ] || missing="$missing fontconfig fonts-noto-cjk"
if [ -n "$missing" ]; then
    command -v apt-get >/dev/null || { echo "请先安装：$missing" >&2; exit 1; }
    [ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi

for folder in . tools/preview; do
    installed="$folder/node_modules/.installed-from.json"
    if ! cmp -s "$folder/package-lock.json" "$installed"; then
        (cd "$folder" && npm ci --no-audit --no-fund)
        cp "$folder/package-lock.json" "$installed"
    fi
done
chromium --version
