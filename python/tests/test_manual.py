"""The manual, the docstrings and the type stubs agree with the package."""

import doctest
import re
import signal
import subprocess
import sys
import urllib.request
import webbrowser
from pathlib import Path

import pytest

import quadrille

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("docs/python/*.md")), ROOT / "python/README.md", ROOT / "README.md"]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page(page, monkeypatch):
    opened = []

    def look_and_stop(link):
        try:
            opened.append(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link).status)
        finally:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(webbrowser, "open", look_and_stop)
    text, names, runner = page.read_text(encoding="utf-8"), {}, doctest.DocTestRunner(optionflags=FLAGS)
    blocks = list(re.finditer(r"^```(python|pycon)\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    for block in blocks:
        line = text.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], page, "exec"), names)  # noqa: S102
        else:
            session = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
            session.globs = names
            assert runner.run(session, clear_globs=False).failed == 0
    assert blocks and opened == [200] * text.count("quadrille.serve(")


@pytest.mark.parametrize("module", [quadrille, quadrille.life])
def test_a_docstring(module):
    assert doctest.testmod(module) == (0, module.__doc__.count(">>>"))


def test_the_stubs_are_true():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "quadrille._native"], check=True)
