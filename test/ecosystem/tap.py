"""Prints TAP for `compile FOLDER`, or for `test MODULE SUITE` on the copy of a standard module."""

import importlib
import os
import sys
import tempfile
import unittest
from pathlib import Path


def report(passed, name):
    print(f"\n{'ok' if passed else 'not ok'} 1 - {name}")


def compile_all(folder):
    for path in sorted(Path(folder).rglob("*.py")):
        try:
            compile(path.read_bytes(), str(path), "exec")
        except SyntaxError:
            report(False, path)
        else:
            report(True, path)


class Result(unittest.TestResult):
    def addSuccess(self, test):
        report(True, test.id())


def test(module, suite):
    loaded = Path(importlib.import_module(module).__file__)
    if Path.cwd() not in loaded.parents:
        sys.exit(f"the tests would run on {loaded}, not on the copy")
    result = Result()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        unittest.defaultTestLoader.loadTestsFromName(f"test.{suite}").run(result)
    for case, _ in result.errors + result.failures:
        report(False, case.id())


if __name__ == "__main__":
    {"compile": compile_all, "test": test}[sys.argv[1]](*sys.argv[2:])
