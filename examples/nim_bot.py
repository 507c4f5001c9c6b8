"""A Nim player for you to improve.

Edit choose_take for one heap, or choose_move for several. Then let the server test it:

python3 nim_bot.py HOST PORT                 sit the exam on one heap
python3 nim_bot.py HOST PORT exam nim        sit the exam on several heaps
python3 nim_bot.py HOST PORT play classic    play the computer
python3 nim_bot.py HOST PORT host            wait for a classmate
python3 nim_bot.py HOST PORT join            play a classmate who is waiting
python3 nim_bot.py HOST PORT name ada arena  play in the class arena, as ada

To have a mark saved, put login and your code right after the port.
"""

import random
import socket
import sys
from typing import NoReturn, TextIO


def choose_take(sticks: int) -> int:
    """Your strategy for one heap. The last stick wins.

    Return 1 or 2, but never more than there are.
    """
    most = min(2, sticks)
    return random.randint(1, most)


def choose_move(heaps: list[int]) -> tuple[int, int]:
    """Your strategy for several heaps, like [3, 0, 5]. The last stick wins.

    Return the index of a heap, from 0, and how many to take from it: at least 1.
    """
    filled = [index for index, sticks in enumerate(heaps) if sticks > 0]
    heap = random.choice(filled)
    return heap, random.randint(1, heaps[heap])


# The rest talks to the server. You may read it, but you need not change it.


def main(args: list[str]) -> None:
    """Connect to the server. The exit status is 0 unless something failed."""
    if len(args) < 2 or not args[1].isdecimal():
        fail("Run it like this: python3 nim_bot.py HOST PORT")
    try:
        with socket.create_connection((args[0], int(args[1]))) as connection:
            lines = connection.makefile("r")
            greet(lines, connection)
            talk(lines, connection, plan(args[2:]))
    except OSError as problem:
        fail(f"Cannot reach {args[0]} on port {args[1]}: {problem}")


def plan(words: list[str]) -> list[str]:
    """What to send, from the words after the port: a login, a name, one command."""
    commands = []
    while len(words) > 1 and words[0] in ("login", "name"):
        commands.append(f"{words[0]} {words[1]}")
        words = words[2:]
    commands.append(" ".join(words) or "exam classic")
    return commands


def greet(lines: TextIO, connection: socket.socket) -> None:
    """Tell the server that we are a program, and skip the greeting for people."""
    send(connection, "bot 1")
    line = ""
    for line in lines:
        if line.strip() == "hello 1":
            return
    fail(f"The server hung up. It said: {line.strip()}")


def talk(lines: TextIO, connection: socket.socket, commands: list[str]) -> None:
    """Send a command whenever the server is ready for one, and answer each turn."""
    game, move = "", (0, 0)
    for line in lines:
        words = line.split()
        if words[0] == "game":
            game = line
        elif words[0] == "turn":
            move = answer(game, words[1])
            send(connection, f"take {move[1]} from {move[0] + 1}")
        elif words[0] == "miss":
            explain_miss(game, line, move)
        elif words[0] != "ready":
            report(line, words)
        elif not commands:
            send(connection, "quit")
            return
        else:
            send(connection, commands.pop(0))
    fail("The server hung up.")


def numbers(position: str) -> list[int]:
    return [int(number) for number in position.split(",")]


def is_like_nim(game: str, heaps: list[int]) -> bool:
    """Whether choose_move plays. The exam of nim has some positions of one heap."""
    return "take=any" in game or len(heaps) > 1


def answer(game: str, position: str) -> tuple[int, int]:
    """Ask your strategy for its move."""
    if "take=" not in game and "times=" not in game:
        fail("This bot only plays games in which you take from a heap.")
    heaps = numbers(position)
    if is_like_nim(game, heaps):
        return choose_move(heaps)
    return 0, choose_take(heaps[0])


def report(line: str, words: list[str]) -> None:
    """Say in plain words what a line from the server means."""
    if words[0] == "moved":
        print(f"{words[1]} left {words[2]}")
    elif words[0] == "wait":
        print("Waiting for the other player...", flush=True)
    elif words[0] == "end":
        print(f"Game over: {words[1]} ({words[2]})")
    elif words[0] == "place":
        print(f"Place {words[1]} of {words[2]}, with {words[3]} won of {words[4]}.")
    elif line.startswith("exam pass"):
        print(f"Exam passed: all {words[3]} positions right!")
    elif line.startswith("exam fail"):
        fail(f"Exam failed, with {words[2]} of {words[3]} right.")
    elif words[0] == "saved":
        print(f"Saved: {words[1]}")
    elif words[0] == "error":
        fail("The server says: " + " ".join(words[2:]))
    elif words[0] == "#":
        print(line[1:].strip())


def explain_miss(game: str, line: str, move: tuple[int, int]) -> None:
    """A miss line starts with the heaps, and ends with what a right move leaves."""
    heaps = numbers(line.split()[1])
    left = numbers(line.split("better=")[1].split()[0])
    heap = next(index for index in range(len(heaps)) if heaps[index] != left[index])
    start, took, better = (
        f"{heaps[0]} left",
        f"{move[1]}",
        f"{heaps[heap] - left[heap]}",
    )
    function = "choose_take"
    if is_like_nim(game, heaps):
        start, function = f"heaps {heaps}", "choose_move"
        took += f" from heaps[{move[0]}]"
        better += f" from heaps[{heap}]"
    fault = "is not allowed" if "played=illegal" in line else "gives the win away"
    print(f"With {start}, your bot took {took}, which {fault}.", end=" ")
    print(f"Taking {better} would be right.\nEdit {function}.")


def send(connection: socket.socket, line: str) -> None:
    connection.sendall(f"{line}\n".encode())


def fail(message: str) -> NoReturn:
    print(message)
    sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])
