"""Checks your Nim program. Put this file in your program's folder, and type there:

    python3 check.py HOST PORT [FILE] [login CODE]

It runs your program on this computer, and the lab's server chooses what to type into it.
The server sees what your program prints, and never its code. You need not read or change this file.
"""

import sys

# Your folder is searched last, so that a file of yours such as random.py is not imported here.
sys.path.append(sys.path.pop(0))

import base64
import contextlib
import os
import queue
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import traceback
import unicodedata
import warnings
from collections import deque
from pathlib import Path
from typing import NamedTuple, NoReturn

VERSION = 1
USAGE = "Run it like this: python3 check.py HOST PORT [FILE] [login CODE]"

# The exit statuses that are not the server's to give.
NOT_CHECKED = 2
INTERRUPTED = 130

# The lines of a script that runs your program, and prints MARKER whenever that waits for input.
LAUNCHER: list[str] = [
    # The server fills them in.
]
MARKER = b"\0nimlab\0"
# The launcher prints a tick for each tenth of a second that the program computes.
TICK = b"\0tick\0"

# A word that looks like a login code: three groups that each end in two digits.
LOGIN_CODE = r"(\w{3}\d\d-?){3}"
# How many of several possible programs a message names.
MAX_NAMED = 5
# How many bytes of a long answer are sent from its beginning, and from its end.
KEPT_AT_BEGINNING = 8000
KEPT_AT_END = 2000


class Failure(Exception):
    """Ends the check with a message."""


class Arguments(NamedTuple):
    """What was typed after check.py."""

    host: str
    port: int
    path: Path
    code: str


def main(words: list[str]) -> int:
    """Check the program, and return the exit status."""
    # These signals stop the check as Ctrl-C does, so that no game is left running.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        arguments = read_arguments(words)
        source = find_source(arguments.path)
        screen.note(f"Checking {short_name(source.file)}.")
        server = Server(arguments.host, arguments.port)
        server.greet(arguments.code)
        with contextlib.closing(Program(source, server)) as program:
            return relay(server, program)
    except Failure as failure:
        screen.note(str(failure))
        return NOT_CHECKED
    except (OSError, ValueError) as problem:
        screen.note(f"The check could not be run: {problem}")
        return NOT_CHECKED
    except KeyboardInterrupt:
        screen.note("The check was stopped.")
        return INTERRUPTED


def read_arguments(words: list[str]) -> Arguments:
    """Read HOST PORT [FILE] [login CODE]."""
    # A URL, or HOST:PORT in one word, is a common mistake.
    if words and re.search(r"/|^[^:]*:\d+$", words[0]):
        raise Failure(
            "Give the host with no http:// and then the port, such as: lab.example.edu 4000"
        )
    if len(words) < 2 or not words[1].isdecimal() or int(words[1]) > 65535:
        raise Failure(USAGE)

    files = words[2:]
    code = ""
    lower_case = [word.lower() for word in files]
    if "login" in lower_case:
        at = lower_case.index("login")
        code = " ".join(files[at + 1 :])
        files = files[:at]
        if not code.strip() or code.endswith(".py"):
            raise Failure(USAGE)
    if any(re.fullmatch(LOGIN_CODE, word) for word in files):
        raise Failure("Put the word login before your code.")
    if len(files) > 1:
        raise Failure(USAGE)
    path = Path(files[0] if files else ".")
    return Arguments(host=words[0], port=int(words[1]), path=path, code=code)


def relay(server: "Server", program: "Program") -> int:
    """Do what the server asks, until it gives the exit status. It can ask for nothing but this."""
    while True:
        word, _, rest = server.receive().partition(" ")
        game, _, line = rest.partition(" ")
        if word == "accepted":
            program.prepare()
        elif word == "start":
            program.start(game)
        elif word == "type":
            program.type_line(game, line)
        elif word == "stop":
            program.stop(game)
        elif word == "note":
            screen.note(rest)
        elif word == "print":
            screen.report(rest)
        elif word == "exit":
            return int(rest)
        elif word not in ("hello", "ping"):
            raise Failure("This file does not suit the server. Download it again.")


class Screen:
    """Prints the report to standard output, and all else to standard error."""

    def __init__(self) -> None:
        self.is_showing_progress = False

    def report(self, line: str) -> None:
        """Print a line of the report."""
        self.end_progress()
        print(harmless(line), flush=True)

    def note(self, line: str) -> None:
        """Print a line that is not part of the report."""
        self.end_progress()
        print(harmless(line), file=sys.stderr, flush=True)

    def show_progress(self) -> None:
        """Add a dot for one more game."""
        text = "." if self.is_showing_progress else "Playing against it ."
        print(text, end="", file=sys.stderr, flush=True)
        self.is_showing_progress = True

    def end_progress(self) -> None:
        """End the line of dots, if there is one."""
        if self.is_showing_progress:
            print(file=sys.stderr, flush=True)
            self.is_showing_progress = False


screen = Screen()


def harmless(line: str) -> str:
    """Replace each character that could steer the terminal, or that it cannot show."""
    plain = "".join("?" if unicodedata.category(c) in ("Cc", "Cf") else c for c in line)
    return plain.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


class Server:
    """The connection to the lab's server."""

    CONNECT_SECONDS = 10
    # The server sends a line every few seconds, even while the check waits its turn.
    SILENT_SECONDS = 30
    MAX_LINE = 65536

    def __init__(self, host: str, port: int) -> None:
        self.name = f"{host} on port {port}"
        try:
            self.connection = socket.create_connection(
                (host, port), self.CONNECT_SECONDS
            )
        except (OSError, UnicodeError) as problem:
            raise Failure(
                f"Cannot reach {self.name}. Check the address and your network. ({problem})"
            ) from problem
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.connection.makefile(encoding="utf-8", errors="replace")
        self.sending = threading.Lock()

    def greet(self, code: str) -> None:
        """Skip the greeting for people, log in if there is a code, and ask for a check."""
        self.send("bot 1")
        last = ""
        while last != "hello 1":
            line = self.read_line()
            if line is None or line.startswith("HTTP/"):
                self.fail_to_greet(last)
            last = line
        self.connection.settimeout(self.SILENT_SECONDS)
        self.wait_until_ready()
        if code:
            self.send(f"login {harmless(code)}")
            self.wait_until_ready()
        self.send(f"relay {VERSION}")

    def fail_to_greet(self, last_line: str) -> NoReturn:
        """Say why the server did not return the greeting."""
        if last_line:
            raise Failure(f"{self.name} did not begin a check. It said: {last_line}")
        raise Failure(
            f"{self.name} is not a Nim server. Give the port for nc, usually 4000."
        )

    def wait_until_ready(self) -> None:
        """Wait for the end of a reply, and fail if it is a refusal."""
        while (line := self.receive()) != "ready":
            if line.startswith("error "):
                # Each run has its own tries, so their number would mislead.
                reason = re.sub(r" [^.]* tries left\.", "", line.split(" ", 2)[-1])
                raise Failure(
                    f"{reason} To check without saving, leave out login and the code."
                )

    def receive(self) -> str:
        """Return the next line, or fail if the connection is lost."""
        line = self.read_line()
        if line is None:
            raise Failure("The connection to the server was lost. Run the check again.")
        return line

    def read_line(self) -> "str | None":
        """Return the next line, or None if none comes."""
        try:
            line = self.lines.readline(self.MAX_LINE)
        except OSError:
            return None
        return line.rstrip("\n") if line else None

    def send(self, line: str) -> None:
        """Send a line. If the connection is lost, the next read says so."""
        with self.sending, contextlib.suppress(OSError):
            self.connection.sendall(f"{line}\n".encode())

    def hang_up(self) -> None:
        """Send nothing more, so that a game which is killed now is not taken for a crash."""
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


class Source(NamedTuple):
    """The file to run, and the folder around it that has its helpers and its data."""

    file: Path
    project: Path


def find_source(given: Path) -> Source:
    """Take the file at this path, or find the program in and below this folder."""
    path = Path(os.path.abspath(given))
    if not path.exists():
        raise Failure(f"There is no {given} here. Give the whole name, such as nim.py.")
    if path.is_dir():
        return Source(find_program(path), path)
    if path.suffix.lower() != ".py":
        raise Failure(
            f"{given} is not a .py file. For a Java program, download Check.java."
        )
    if is_from_server(path):
        raise Failure(
            f"{given} came from the server. Give the file of your own Nim program."
        )
    folder = path.parent
    return Source(path, folder.parent if folder.name == "src" else folder)


def find_program(folder: Path) -> Path:
    """Return the Python file that is most likely to be the game."""
    files = [file for file in files_below(folder) if file.suffix.lower() == ".py"]
    files = [file for file in files if not is_from_server(file)]
    if not files:
        raise Failure(
            f"No file in {folder} is a program that ends in .py. Run this in the folder that holds yours. "
            "For a Java program, download Check.java."
        )

    imported = imported_names(files)
    best = max(likelihood(file, imported) for file in files)
    first, *others = [file for file in files if likelihood(file, imported) == best]
    others = [file for file in others if not is_copy(file, first)]
    if others:
        names = ", ".join(short_name(file) for file in [first, *others][:MAX_NAMED])
        raise Failure(
            f"Any of these could be the program: {names}. Name yours after the port."
        )
    return first


def likelihood(file: Path, imported: set[str]) -> list[bool]:
    """List what speaks for this file being the game, with the weightiest first."""
    words = words_in_name(file)
    return [
        file.stem not in imported,
        not is_test(file),
        file.stem.lower() == "nim",
        any(word.startswith("nim") or word.endswith("nim") for word in words),
        words == ["main"],
    ]


def imported_names(files: list[Path]) -> set[str]:
    """Collect every name in the import lines of these files, leaving out those of tests."""
    import_line = r"(?m)^[ \t]*(?:from +(\S+) +)?import (.*)"
    stems = {file.stem for file in files}
    names = set()
    for file in files:
        if is_test(file):
            continue
        for module, rest in re.findall(import_line, text_of(file)):
            names.update(module.split("."))
            # What comes from a module is a function, such as main. From a package it is a file.
            if module.split(".")[-1] not in stems:
                names.update(re.split(r"[ ,.;]", rest.strip()))
    return names


def words_in_name(file: Path) -> list[str]:
    """Split a name such as NimTest or my_nim2 into words in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", file.stem)
    return re.findall(r"[^\W\d_]+", spaced.lower())


def is_copy(file: Path, original: Path) -> bool:
    """Tell whether the two files have the same name and the same text."""
    return file.name == original.name and text_of(file) == text_of(original)


def is_test(file: Path) -> bool:
    """Tell whether the file is named like a test."""
    return any(word.startswith("test") for word in words_in_name(file))


def is_from_server(file: Path) -> bool:
    """Tell whether it is this file or the starter bot, which both exchange these greetings."""
    text = text_of(file)
    return '"bot 1' in text and '"hello 1"' in text


def short_name(file: Path) -> str:
    """Return a file's path from the current folder, if it lies in or below that."""
    current = Path.cwd()
    return str(file.relative_to(current) if file.is_relative_to(current) else file)


def text_of(file: Path) -> str:
    """Return a file's text, or nothing if it cannot be read."""
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""


def files_below(folder: Path) -> list[Path]:
    """List the plain files in and below a folder, the nearest first and without those of tools."""
    max_entries = 20_000
    files = []
    waiting = deque(sorted(folder.iterdir()))
    for _ in range(max_entries):
        if not waiting:
            break
        path = waiting.popleft()
        with contextlib.suppress(OSError):
            if is_clutter(path) or path.is_symlink():
                continue
            if path.is_file():
                files.append(path)
            # A virtual environment of Python's is left out, whatever its name.
            elif not (path / "pyvenv.cfg").exists():
                waiting.extend(sorted(path.iterdir()))
    return files


def is_clutter(path: Path) -> bool:
    """Tell whether a file or folder is hidden, or was made by a tool."""
    made_by_tools = ("__MACOSX", "__pycache__", "node_modules", "venv")
    return path.name.startswith(".") or path.name in made_by_tools


def copy_project(source: Source, target: Path) -> None:
    """Copy the project's small files, so that thirty games cannot spoil the real ones.

    An IDE starts a program in the project's folder, and a terminal in the program's own. So the
    files of each folder between those two are put at the top, and the nearest wins.
    """
    max_files = 1000
    max_bytes = 1_000_000
    originals = {source.file.relative_to(source.project): source.file}
    for folder in source.file.parents:
        if folder.is_relative_to(source.project):
            for file in files_below(folder)[:max_files]:
                originals.setdefault(file.relative_to(folder), file)
    for relative, file in originals.items():
        # A file that cannot be copied matters only if the program opens it, and says so.
        with contextlib.suppress(OSError):
            if file.stat().st_size <= max_bytes:
                (target / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target / relative)


class Program:
    """Your program, and the games that are running."""

    MAX_GAMES = 16

    def __init__(self, source: Source, server: Server) -> None:
        self.source = source
        self.server = server
        self.folder = Path(tempfile.mkdtemp(prefix="nimlab-"))
        self.games: dict[str, Game] = {}
        # How many answers have run into a limit.
        self.hangs = 0

    def prepare(self) -> None:
        """Check the syntax, and tell the server whether the program can be run."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(
                    self.source.file.read_bytes(),
                    short_name(self.source.file),
                    "exec",
                )
        except (SyntaxError, ValueError) as error:
            # The message quotes your code, so it stays on this computer.
            message = "".join(traceback.format_exception_only(type(error), error))
            for line in message.splitlines():
                screen.report("  " + line.replace("\t", " "))
            screen.report("")
            self.server.send(f"unrunnable compile Python {sys.version.split()[0]}")
            return
        copy_project(self.source, self.folder / "work")
        (self.folder / "launcher.py").write_text("\n".join(LAUNCHER), encoding="utf-8")
        self.server.send("ready")

    def start(self, number: str) -> None:
        """Start the program for one more game, and send what it prints first."""
        if len(self.games) >= self.MAX_GAMES or number in self.games:
            raise Failure("The server asked for too many games at once.")
        screen.show_progress()
        file = self.source.file.relative_to(self.source.project)
        command = [
            sys.executable,
            "-B",
            "-Wignore",
            str(self.folder / "launcher.py"),
            str(file),
        ]
        self.games[number] = Game(command, self.folder / "work")
        self.answer_later(number, None)

    def type_line(self, number: str, line: str) -> None:
        """Type a line into a game, and send what it prints then."""
        if number in self.games:
            self.answer_later(number, line)

    def stop(self, number: str) -> None:
        """End a game."""
        if number in self.games:
            self.games.pop(number).kill()

    def close(self) -> None:
        """End every game, and remove the temporary folder. A second Ctrl-C cannot prevent it."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self.server.hang_up()
        for number in list(self.games):
            self.stop(number)
        shutil.rmtree(self.folder, ignore_errors=True)

    def answer_later(self, number: str, line: "str | None") -> None:
        """Have a thread wait for a game's answer, so that the other games go on meanwhile."""
        game = self.games[number]
        threading.Thread(
            target=self.answer, args=(number, game, line), daemon=True
        ).start()

    def answer(self, number: str, game: "Game", line: "str | None") -> None:
        """Type the line, if there is one, and send the server what the game prints."""
        began = time.time_ns() // 1_000_000
        if line is None:
            stop, output = game.wait_for_greeting()
        else:
            game.type_line(line)
            stop, output = game.wait(SHORT_LIMITS if self.hangs >= 2 else LIMITS)
        if stop in ("looping", "silent"):
            self.hangs += 1
        ended = time.time_ns() // 1_000_000
        text = base64.b64encode(shortened(without_code(output))).decode()
        self.server.send(f"answer {number} {stop} {began} {ended} {text}")


def without_code(output: bytes) -> bytes:
    """Take out the lines of your code that a traceback quotes. Their numbers stay."""
    frame_and_code = rb'(?m)^(([ |]+)File ".*", line \d+.*\n)(?:\2  .*\n)+'
    return re.sub(frame_and_code, rb"\1", output)


def shortened(output: bytes) -> bytes:
    """Cut long output to its beginning, and its end, which may name an error."""
    if len(output) <= KEPT_AT_BEGINNING + KEPT_AT_END:
        return output
    return output[:KEPT_AT_BEGINNING] + output[-KEPT_AT_END:]


class Limits(NamedTuple):
    """How long one answer may take."""

    seconds: float
    ticks: int


LIMITS = Limits(seconds=20, ticks=40)
# The limits for a program that has hung twice. Once may have been a long search in a large game.
SHORT_LIMITS = Limits(seconds=5, ticks=5)


class Game:
    """One run of your program."""

    # A whole game prints a few thousand bytes.
    MAX_OUTPUT = 256 * 1024

    def __init__(self, command: list[str], folder: Path) -> None:
        variables = dict(os.environ)
        variables.update(
            PYTHONUNBUFFERED="1", PYTHONUTF8="1", TERM="dumb", NIMLAB_TICKS="1"
        )
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "FORCE_COLOR", "PYTHON_COLORS"):
            variables.pop(name, None)
        self.process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env=variables,
            # In a group of its own, Ctrl-C does not reach it, and we can kill all that it starts.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.unread = b""
        self.printed = 0
        self.chunks: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self.read_output, daemon=True).start()

    def read_output(self) -> None:
        """Queue what the program prints, up to the limit, and then an empty chunk."""
        assert self.process.stdout
        while self.printed <= self.MAX_OUTPUT:
            chunk = self.process.stdout.read(4096)
            if not chunk:
                break
            self.printed += len(chunk)
            self.chunks.put(chunk)
        self.chunks.put(b"")

    def type_line(self, line: str) -> None:
        """Type a line. If the program has stopped reading, its output will show that."""
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.write(f"{line}\n".encode())

    def wait_for_greeting(self) -> tuple[str, bytes]:
        """Wait for what the program prints first. The launcher prints a marker before that."""
        stop, output = self.wait(LIMITS)
        if stop == "waiting":
            return self.wait(LIMITS)
        if stop == "silent":
            return stop, output
        return "broken", output

    def wait(self, limits: Limits) -> tuple[str, bytes]:
        """Wait until the output stops. Return why it did, and what was printed."""
        stop = self.wait_for_stop(limits)
        output, _, self.unread = self.unread.partition(MARKER)
        return stop, output.replace(TICK, b"")

    def wait_for_stop(self, limits: Limits) -> str:
        """Collect output until it stops, and return the server's word for the cause."""
        deadline = time.monotonic() + limits.seconds
        while MARKER not in self.unread:
            if self.unread.count(TICK) > limits.ticks:
                return "looping"
            if time.monotonic() > deadline:
                return "silent"
            try:
                chunk = self.chunks.get(timeout=0.1)
            except queue.Empty:
                # Whatever an ended program has left running would keep its output open.
                if self.process.poll() is not None:
                    self.kill()
                continue
            if not chunk:
                return self.ending(limits)
            self.unread += chunk
        return "waiting"

    def ending(self, limits: Limits) -> str:
        """Return the server's word for why no more output is read."""
        # The empty chunk goes back, so that a later wait sees the end too.
        self.chunks.put(b"")
        if self.printed > self.MAX_OUTPUT:
            return "flooding"
        try:
            status = self.process.wait(limits.seconds)
        except subprocess.TimeoutExpired:
            return "silent"
        if status == 0:
            return "ended"
        return "failed" if status > 0 else "killed"

    def kill(self) -> None:
        """End the program, and all that it has started."""
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
