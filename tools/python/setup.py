"""Has CMake build the module, from the checkout that this folder is in."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]
WITHOUT = ["TRAINER", "SERVER", "TESTS", "BENCH"]


class BuildWithCMake(build_ext):
    def build_extension(self, ext: Extension) -> None:
        options = ["-DTAVLI_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        options += [f"-DTAVLI_{part}=OFF" for part in WITHOUT]
        jobs = str(min(len(os.sched_getaffinity(0)), 4))
        target = "tavli_python"
        module = Path(self.get_ext_fullpath(ext.name))  # type: ignore[no-untyped-call]
        module.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as build:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", build, *options], check=True)
            subprocess.run(["cmake", "--build", build, f"-j{jobs}", "-t", target], check=True)
            shutil.copy(Path(build, "python", "tavli", module.name), module)


setup(
    version=re.findall(r"tavli VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("tavli._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
)
