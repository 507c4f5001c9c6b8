"""A student's Nim for the tests of nimlab check, which fill in the two lines below."""

import random
import select
import sys
import time

WORDING = "sample"
TRAITS = ""

SAMPLE = {
    "greeting": "",
    "start": "How many sticks to start with?\n",
    "ask": "How many do you take (1 or 2)?\n",
    "refusal": "That is not a legal move.\n",
    "person": "Round {round}: {before} at start human takes {taken}, so {left} remain\n",
    "computer": "Round {round}: {before} at start computer takes {taken}, so {left} remain\n",
    "won": "You win / the computer loses!\n",
    "lost": "The computer wins / you lose!\n",
}
WORDINGS = {
    "sample": {},
    "silent": {"ask": "", "refusal": ""},
    "no-pile": {
        "ask": "Will you take one, or two? ",
        "person": "",
        "computer": "Bot grabs {word}\n",
        "won": "Humen wins\n",
        "lost": "Bot took the last one. You almost won, but you lose\n",
    },
    "no-moves": {
        "start": "Pile size: ",
        "ask": "There are {left} sticks. Take the last one and you win! Your move: ",
        "person": "",
        "computer": "",
        "won": "Winner: player\n",
        "lost": "The winner is your opponent\n",
    },
    "first-person": {
        "greeting": "If I take the last stick, I win. We each take 1 or 2.\n",
        "refusal": "You can't take {taken} sticks, that would leave {rest}. Try again!\n",
        "person": "You took {taken}.\n",
        "computer": "My turn...\nI will take {taken}.\nSo, {left} remain.\n",
        "won": "I lose :(\n",
        "lost": "I took the last stick. Sorry human, I win.\n",
    },
    "passive": {
        "ask": "\x1b[1m{drawing}\x1b[0m\n1) take one\n2) take two\n> ",
        "person": "{taken} taken by you\n",
        "computer": "{taken} taken by computer\n",
        "won": "You beat the computer!\nScore: you 1, computer 0\n",
        "lost": "You lost to the computer.\nScore: you 0, computer 1\n",
    },
    "named": {
        "person": "Turn {round} | Player 1 removes {taken} | Sticks left: {left}\n",
        "computer": "Turn {round} | HAL removes {taken} | Sticks left: {left}\n",
        "won": "Player 1 is the winner\n",
        "lost": "HAL is the winner\n",
    },
    "labels": {
        "ask": "Sticks remaining: {left}\nYour choice [1/2]: ",
        "refusal": "Type 1 to take one, or 2 unless less than 2 remain.\n",
        "person": "You took {taken} and {left} remain\n",
        "computer": "CPU: {before} - {taken} = {left}\n",
    },
    "spanish": {
        "start": "¿Con cuántos palitos empezamos? ",
        "ask": "¿Cuántos quitas? ",
        "refusal": "No vale.\n",
        "person": "Quitas {taken}, quedan {left}\n",
        "computer": "La máquina quita {taken}, quedan {left}\n",
        "won": "¡Has ganado!\n",
        "lost": "Gana la máquina.\n",
    },
}
WORDS = SAMPLE | WORDINGS[WORDING]


def has(trait):
    return trait in TRAITS.split()


def say(line, **values):
    print(WORDS[line].format(**values), end="", flush=True)


def read():
    if has("polls"):
        # Linux then never shows it reading, so nimlab must wait as it does on other systems.
        select.select([sys.stdin], [], [])
    return int(input())


def person_move(left):
    refusals = 0
    while True:
        say("ask", left=left, drawing="| " * left)
        taken = read()
        most = 2 if has("two-from-one") else min(2, left)
        least = 0 if has("allows-zero") else 1
        if has("ignores-move") and least <= taken <= most:
            return 1
        if has("refuses-two") and taken == 2:
            most = 1
        if least <= taken <= most or (has("allows-all") and taken == left):
            return taken
        if has("refuses-once") and refusals == 1:
            return taken
        refusals += 1
        say("refusal", taken=taken, rest=left - taken)
        if has("loses-turn"):
            return None
        if has("subtracts-anyway"):
            return taken


def computer_move(left, first_roll):
    if has("pauses"):
        time.sleep(0.3)
    while has("spins") and left == 1:
        pass
    while has("floods") and left == 1:
        print("thinking")
    if has("crashes"):
        return random.randrange(1, min(left, 3))
    if has("perfect"):
        return left % 3 or 1
    if has("rolls-once"):
        return min(left, first_roll)
    if has("overdraws"):
        return random.randint(1, 2)
    return random.randint(1, min(left, 3 if has("takes-three") else 2))


def start():
    if has("fixed-pile"):
        return 7
    while True:
        if not has("no-question"):
            say("start")
        sticks = read()
        if has("ignores-start"):
            return 21
        if has("raises-start"):
            return max(sticks, 5)
        if sticks >= 5 or not has("at-least-five"):
            return sticks
        print("With so few you would win at once.")


def play():
    first = left = start()
    mover = "computer" if has("computer-begins") else "person"
    first_roll, rounds = random.randint(1, 2), 0
    while left > has("stops-at-one") or has("plays-on"):
        if mover == "person":
            taken = person_move(left)
        elif has("skips") and left == 2:
            taken = None
        else:
            taken = computer_move(max(left, 1), first_roll)
        if taken is not None:
            before = first if has("stale") else left
            left -= taken
            say(
                "person" if has("misnames") else mover,
                round=rounds,
                before=before,
                taken=taken,
                word={1: "one", 2: "two"}.get(taken, taken),
                left=max(left, 0) if has("hides-debt") else left,
            )
            if has("moves-at-zero") and left == 0 and mover == "person":
                say("computer", round=rounds, before=0, taken=1, word="one", left=-1)
        mover = "person" if mover == "computer" else "computer"
        rounds += 1
    has_won = (mover == "computer") != has("last-loses")
    if has("names-nobody"):
        print("That's all, folks!")
    else:
        say("won" if has_won else "lost")
    if has("names-both") and has_won:
        say("lost")


say("greeting")
if has("asks-name"):
    print(f"Hello, {input('What is your name? ')}!")
play()
while has("plays-again") and input("Play again (y/n)? ") == "y":
    play()
