"""Runs the fenced blocks of the pages that it is given. docs/testing.md describes the comments that steer it."""
import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMENT = r"<!-- ([a-z ]+?)(?::\s((?:(?!-->).)*?))?\s*-->\n"
BLOCK = re.compile(rf"(?P<comments>(?:^ *{COMMENT})*)^ *```(?P<language>\w*)\n(?P<text>.*?)^ *```$", re.S | re.M)
MARKS = {"not run", "given", "file", "continues", "prints"}
C_CONTEXT = """#include <athanor/athanor.h>
#include <stdio.h>
extern ath_content *content;
extern ath_world *world;
"""
C_FLAGS = "-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers -Wno-unused -Wno-unused-parameter"


class Failure(Exception):
    pass


@dataclass
class Block:
    line: int
    language: str
    text: str
    marks: dict


def blocks_of(page):
    for match in BLOCK.finditer(page):
        marks = {name: value.strip("\n") for name, value in re.findall(COMMENT, match["comments"], re.S)}
        yield Block(page.count("\n", 0, match.start("language")) + 1, match["language"], textwrap.dedent(match["text"]), marks)


def in_context(block):
    """The block in place of $BLOCK in what is given, or else after it."""
    given = block.marks.get("given", "")
    if "$BLOCK" not in given:
        return given + "\n\n" + block.text if given else block.text
    return re.sub(r"( *)\$BLOCK", lambda place: textwrap.indent(block.text, place[1]), given)


def as_translation_unit(fragment):
    """Definitions stay at the top level, and paragraphs of statements go into a function."""
    outside, inside = [], []
    for paragraph in re.split(r"\n\n(?=\S)", fragment):
        (outside if re.match(r"(//.*\n)*(static|typedef|extern|#)", paragraph) else inside).append(paragraph)
    return C_CONTEXT + "\n".join(outside) + "\nvoid fragment(void) {\n" + "\n".join(inside) + "\n}\n"


class Page:
    """The blocks of a page run in order in one folder, so that each can use the files of those before it."""

    def __init__(self, folder):
        self.folder = folder
        self.output = ""
        self.latest = {}
        for name in "examples", "content":
            (folder / name).symlink_to(ROOT / name)
        (folder / "node_modules").mkdir()
        (folder / "node_modules/athanor").symlink_to(ROOT)

    def shell(self, command):
        try:
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=self.folder, timeout=600, text=True,
                                  stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except subprocess.TimeoutExpired as error:
            raise Failure(f"{command}\ndid not end") from error
        if done.returncode:
            raise Failure(f"{command}\n{done.stdout}")
        self.output = done.stdout

    def save(self, block, text, ending):
        name = block.marks.get("file", f"line{block.line}.{ending}")
        (self.folder / name).write_text(text)
        return name

    def content(self, block, text):
        name = self.save(block, text, block.language)
        self.shell(f"athanor {'run' if re.search('^scenario:', text, re.M) else 'check'} {name}")

    def c(self, block, text):
        compiler = "c++ -std=c++17" if block.language == "cpp" else "cc -std=c17"
        if "int main(" in text:
            name = self.save(block, text, block.language)
            self.shell(f"{compiler} {C_FLAGS} {name} $(pkg-config --cflags --libs athanor) -o program\n./program")
        else:
            name = self.save(block, as_translation_unit(text), block.language)
            self.shell(f"{compiler} {C_FLAGS} -fsyntax-only {name} $(pkg-config --cflags athanor) "
                       '-I"$ATHANOR_ROOT/apps"')

    def ts(self, block, text):
        name = self.save(block, text, "ts")
        (self.folder / "package.json").write_text('{"type": "module"}')
        self.shell(f'"$ATHANOR_ROOT/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --skipLibCheck '
                   '--lib es2023,esnext.disposable,dom '
                   f'--typeRoots "$ATHANOR_ROOT/node_modules/@types" --types node {name}\nnode {Path(name).stem}.js')

    def json(self, _, text):
        try:
            for value in text.splitlines() if text.startswith('{"') else [text]:
                json.loads(value)
        except ValueError as error:
            raise Failure(str(error)) from error

    def sh(self, block, _):
        commands = [block.marks.get("given", "")]
        for line in block.text.replace("\\\n", " ").splitlines():
            command = re.sub(r"(^| )#.*", "", line).strip().removeprefix("build/")
            if command.startswith("scripts/"):
                commands.append(f'test -x "$ATHANOR_ROOT/{command.split()[0]}"')
            elif command.startswith("athanor play"):
                commands.append(command + " --help")
            elif re.match(r"athanor |cc |\./|$", command):
                commands.append(command if "--speed" in command else command.replace("--watch", "--watch --speed 1000"))
            else:
                raise Failure(f"cannot run '{command}'; mark the block <!-- not run: REASON -->")
        self.shell("\n".join(commands))

    def expect(self, text):
        printed = [line.strip() for line in self.output.splitlines()]
        for line in text.splitlines():
            if line.strip() not in [*printed, "", "..."]:
                raise Failure(f"this line was not printed:\n{line}\nThe output was:\n{self.output}")

    def run(self, block):
        """Returns what became of it."""
        if set(block.marks) - MARKS or block.marks.get("not run") == "":
            raise Failure(f"a comment here is one of {sorted(MARKS)}, and 'not run' needs a reason")
        if "not run" in block.marks:
            return "not run"
        if not block.language and block.text.startswith("$ "):
            command, _, shown = block.text[2:].partition("\n")
            self.sh(Block(block.line, "sh", command, block.marks), None)
            self.expect(shown)
        elif "prints" in block.marks:
            self.expect(block.text)
        elif block.language:
            self.run_code(block)
        else:
            return "samples of output"
        return "passed"

    def run_code(self, block):
        runners = {"yaml": self.content, "xml": self.content, "c": self.c, "cpp": self.c, "ts": self.ts,
                   "json": self.json, "sh": self.sh}
        if block.language not in runners:
            raise Failure(f"cannot run {block.language}; mark the block <!-- not run: REASON -->")
        earlier = self.latest.get(block.language, "") + "\n" if "continues" in block.marks else ""
        self.latest[block.language] = earlier + in_context(block)
        runners[block.language](block, self.latest[block.language])


def run_page(path):
    results = []
    with tempfile.TemporaryDirectory() as folder:
        page = Page(Path(folder))
        for block in blocks_of(Path(path).read_text()):
            try:
                results.append(page.run(block))
            except Failure as failure:
                print(f"{path}:{block.line}: {failure}", file=sys.stderr)
                results.append("failed")
    return results


os.environ["ATHANOR_ROOT"] = str(ROOT)
with ThreadPoolExecutor(os.cpu_count()) as pool:
    outcomes = [outcome for results in pool.map(run_page, sys.argv[1:]) for outcome in results]
print("Snippets: " + ", ".join(f"{outcomes.count(word)} {word}" for word in ("passed", "failed", "not run", "samples of output")))
sys.exit("failed" in outcomes or "passed" not in outcomes)
