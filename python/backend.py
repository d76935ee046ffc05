"""Builds the wheel, as a PEP 517 backend for pip or as a script for `make wheel`.

pip links the engine to the system's libraries. The script builds them in, from cross/, so that
its wheel runs on other machines:  python/backend.py BUILD_FOLDER OUTPUT_FOLDER
"""
import base64
import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VERSION = re.findall(r'DIO_VERSION "(.+)"', (ROOT / "include/diorama/base.h").read_text())[0]
NAME = f"diorama_engine-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: diorama-engine
Version: {VERSION}
Summary: Frames with colour, depth and labels from a CPU renderer, and Gymnasium environments
License: MIT
Requires-Python: >=3.9
Requires-Dist: numpy>=1.21
Provides-Extra: gymnasium
Requires-Dist: gymnasium>=1.1; extra == "gymnasium"
"""
SOURCES = [
    "CMakeLists.txt",
    "LICENSE",
    "pyproject.toml",
    "api/diorama.json",
    "cmake",
    "include",
    "languages",
    "python",
    "src",
]
LINKED = ["cjson", "expat", "freetype", "libjpeg-turbo", "libpng1.6", "libzstd", "utf8proc", "zlib"]


def pack(build: Path, folder: str, system: str, licences: list[Path]) -> str:
    info, tag = f"{NAME}.dist-info", "py3-none-" + re.sub(r"\W", "_", system)
    package = [
        *sorted((ROOT / "python/diorama").glob("*.py")),
        ROOT / "python/diorama/py.typed",
        ROOT / "api/diorama.json",
        build / "engine.bin",
    ]
    files = {f"diorama/{path.name}": path.read_bytes() for path in package}
    files |= {
        f"{info}/licenses/{path.name}": path.read_bytes() for path in [ROOT / "LICENSE", *licences]
    }
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: diorama\nRoot-Is-Purelib: false\n" f"Tag: {tag}\n"
    ).encode()
    record = "".join(
        f"{name},sha256="
        f"{base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},"
        f"{len(data)}\n"
        for name, data in files.items()
    )
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel = Path(folder, f"{NAME}-{tag}.whl")
    wheel.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as build:
        try:
            subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DDIORAMA_PYTHON=ON"], check=True)
        except (OSError, subprocess.CalledProcessError):
            sys.exit(
                "Diorama needs CMake, a C compiler and a few libraries. In its checkout, "
                "`scripts/setup.sh build` installs them."
            )
        subprocess.run(
            [
                "cmake",
                "--build",
                build,
                "--parallel",
                str(os.cpu_count() or 1),
                "--target",
                "diorama_python",
            ],
            check=True,
        )
        return pack(Path(build), wheel_directory, sysconfig.get_platform(), [])


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tempfile.TemporaryDirectory() as folder, tarfile.open(
        Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz"
    ) as archive:
        Path(folder, "PKG-INFO").write_text(METADATA)
        archive.add(Path(folder, "PKG-INFO"), f"{NAME}/PKG-INFO")
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}")
    return f"{NAME}.tar.gz"


def build_portable_wheel(build: Path, folder: Path) -> str:
    subprocess.run(
        [ROOT / "cross/build.sh", "linux", ROOT, build, "-DDIORAMA_PYTHON=ON"], check=True
    )
    licences = re.findall(r"DIORAMA_LICENCES:\w+=(.+)", (build / "CMakeCache.txt").read_text())[0]
    for old in folder.glob("*.whl"):
        old.unlink()
    glibc = platform.libc_ver()[1]
    return pack(
        build,
        str(folder),
        f"manylinux_{glibc}_{platform.machine()}",
        [Path(licences, name) for name in LINKED],
    )


if __name__ == "__main__":
    print(Path(sys.argv[2], build_portable_wheel(Path(sys.argv[1]), Path(sys.argv[2]))))
