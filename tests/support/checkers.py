"""Running generated checkers, and the interpreter's answers to compare them with."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from ordc.api import Ordinance
from ordc.base.diagnostics import OrdcError
from ordc.generate import javascript
from ordc.generate.python.checker import module
from ordc.pipeline import compile_source
from support.conformance import HEADER

DRIVER = Path(__file__).with_name("checkers.mjs")


def compiled(source):
    compilation = compile_source(source if source.startswith("ordinance:") else HEADER + source, "test.ord")
    assert not compilation.errors, compilation.errors
    return compilation.program


def refusal(error):
    return {"error": type(error).__name__, "messages": [found.message for found in error.diagnostics]}


def interpreted(program, facts, as_of):
    try:
        return Ordinance(program).decide(facts, as_of=as_of).to_dict()
    except OrdcError as error:
        return refusal(error)


def node(*arguments, input=None):
    if not shutil.which("node"):
        pytest.skip("Node.js, which runs the JavaScript checker, is not installed")
    run = subprocess.run(["node", *map(str, arguments)], input=input, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr[-2000:]
    return json.loads(run.stdout)


def in_javascript(jobs):
    """For each program and its calls, their results. A call is `[facts, as_of]`, and perhaps a method and argument."""
    sent = [[javascript.module(program), calls] for program, calls in jobs]
    return node(DRIVER, input=json.dumps(sent, default=str))


def in_python(program):
    checker = ModuleType(f"checker_{id(program)}")
    # As an import would, since dataclasses and pickle look a class's module up.
    sys.modules[checker.__name__] = checker
    exec(compile(module(program), checker.__name__, "exec"), vars(checker))
    return checker
