"""A cloud function's folder: its entry, the code that the entry can reach, and its pinned libraries."""

import ast
import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from daogou.errors import InvalidInput, Unavailable

_RUNTIME = "3.10"
_RUNTIME_FOLDER = "/var/user"
# Its driver would double a cold start, and a function reaches no MongoDB without a paid VPC.
_LEFT_OUT = "daogou.store.mongodb"


def project_root() -> Path:
    for folder in (Path.cwd(), Path(__file__).parents[3]):
        if (folder / "functions" / "agent" / "index.py").is_file():
            return folder
    raise InvalidInput("找不到 functions/agent/index.py，请在 daogou 的源码目录里运行")


def function_names(root: Path) -> list[str]:
    return sorted(entry.parent.name for entry in root.glob("functions/*/index.py"))


def find_runtime_python() -> list[str] | None:
    """The command of an interpreter that writes the runtime's bytecode."""
    check = f"import sys; sys.exit('%d.%d' % sys.version_info[:2] != '{_RUNTIME}')"
    for command in ([sys.executable], [f"python{_RUNTIME}"], ["py", f"-{_RUNTIME}"]):
        if shutil.which(command[0]) and _run(*command, "-c", check).returncode == 0:
            return command
    return None


def build_function(root: Path, name: str, out: Path, runtime_python: list[str] | None) -> Path:
    """Replace `out/name`, or on any failure leave it as it was."""
    bundle = out / name
    if bundle.exists() and not ((bundle / "index.py").is_file() and (bundle / "daogou").is_dir()):
        raise InvalidInput(f"{bundle} 已存在，而且不是以前打的包；请换一个 --out")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".building-") as scratch:
        draft = Path(scratch, name)
        _install_libraries(root / "requirements" / f"{name}.txt", draft)
        entry = root / "functions" / name / "index.py"
        shutil.copyfile(entry, draft / "index.py")
        for source in reachable_files(entry, root / "shared"):
            copy = draft / source.relative_to(root / "shared")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        if runtime_python:
            _compile(draft, runtime_python)
        if bundle.exists():
            bundle.rename(Path(scratch, "previous"))
        draft.rename(bundle)
    return bundle


def reachable_files(entry: Path, shared: Path) -> Iterator[Path]:
    """Every module that the entry can come to import, and the data beside each package."""
    modules = {
        ".".join(path.relative_to(shared).with_suffix("").parts).removesuffix(".__init__"): path
        for path in shared.rglob("*.py")
    }
    del modules[_LEFT_OUT]
    wanted = list(_names_in(entry, package=""))
    while wanted:
        name = wanted.pop()
        if file := modules.pop(name, None):
            package = name.rpartition(".")[0]
            wanted += [package, *_names_in(file, package)]
            yield file
            if file.name == "__init__.py":
                yield from _data_files(file.parent)


def zipped_bytes(bundle: Path) -> int:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        for path in bundle.rglob("*"):
            files.write(path, path.relative_to(bundle))
    return len(archive.getvalue())


def _names_in(file: Path, package: str) -> Iterator[str]:
    """What may name a module: imports, lazy ones too, and the strings of `import_module` tables."""
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names):
                yield from (module, *(f"{module}.{alias.name}" for alias in names))
            case ast.Constant(str(text)):
                yield from (text, f"{package}.{text}")


def _data_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        # A stray .env, key or database must not ride along, so only known kinds of data do.
        if path.name.startswith((".", "__")):
            continue
        if path.is_dir() and not (path / "__init__.py").exists():
            yield from _data_files(path)
        elif path.suffix in (".txt", ".json", ".jsonl", ".tsv", ".bin"):
            yield path


def _install_libraries(requirements: Path, folder: Path) -> None:
    # --no-deps, because pip would judge each library's conditions by this Python, not the runtime's.
    wheels = ["--platform", "manylinux2014_x86_64", "--python-version", _RUNTIME, "--only-binary", ":all:"]
    install = ["install", "--quiet", "--no-deps", "--no-compile", "--target", str(folder)]
    result = _run(sys.executable, "-m", "pip", *install, *wheels, "--requirement", str(requirements))
    if result.returncode:
        reason = "\n".join(result.stderr.strip().splitlines()[-2:])
        raise Unavailable(f"pip 没能装上 {requirements.name} 里的库，请检查网络或镜像设置：\n{reason}")
    for unused in ("bin", "pydantic/v1", "regex/tests"):
        shutil.rmtree(folder / unused, ignore_errors=True)
    for unused_file in chain(folder.glob("*.dist-info/RECORD"), folder.rglob("*.pyi")):
        unused_file.unlink()


def _compile(folder: Path, python: list[str]) -> None:
    """The runtime cannot write bytecode. It takes the place of the sources, which are a fifth of the zip."""
    options = ["-q", "-b", "--invalidation-mode", "unchecked-hash", "-d", _RUNTIME_FOLDER]
    result = _run(*python, "-I", "-m", "compileall", *options, str(folder))
    if result.returncode:
        raise InvalidInput(f"有代码不能在 Python {_RUNTIME} 上编译：\n{result.stdout.strip()}")
    (folder / "index.pyc").unlink()
    for source in list(folder.rglob("*.py")):
        if source != folder / "index.py":
            source.unlink()


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    # pyenv's shim runs a version only if it is the chosen one.
    env = os.environ | {"PYENV_VERSION": _RUNTIME}
    return subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")
