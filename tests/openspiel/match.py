#!/usr/bin/env python3
"""Plays gridbox's Morpion opponent against OpenSpiel's MCTS bot, through `gridbox play --json`.

The two take turns to start. OpenSpiel also referees: the match stops if it and gridbox disagree
on how a game ended. Needs `pip install open_spiel`.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter

import pyspiel  # type: ignore[import-not-found]

EXPLORATION = 2.0
MEMORY_MB = 1000


def play(options: argparse.Namespace, seed: int, seat: int) -> str:
    """Plays one game with gridbox in `seat`, 1 or 2, and returns "won", "drawn" or "lost"."""
    size: int = options.size
    game = pyspiel.load_game("mnk", {"m": size, "n": size, "k": options.align})
    state = game.new_initial_state()
    rollout = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        game, rollout, EXPLORATION, options.simulations, MEMORY_MB, True, seed, False
    )
    command = [options.gridbox, "play", "morpion", "--json", "--seed", str(seed)]
    command += ["--size", str(size), "--align", str(options.align)]
    command += ["--first" if seat == 1 else "--second", options.level]

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        assert box.stdin and box.stdout

        def answer() -> None:
            if not state.is_terminal() and state.current_player() != seat - 1:
                row, column = divmod(bot.step(state), size)
                print(f"{row + 1}-{column + 1}", file=box.stdin, flush=True)

        answer()
        for line in box.stdout:
            event = json.loads(line)
            if event["event"] == "move":
                row, column = (int(number) - 1 for number in event["move"].split("-"))
                state.apply_action(row * size + column)
                answer()
            elif event["event"] == "refused":
                sys.exit(f"seed {seed}: gridbox refused a move ({event['reason']}) on\n{state}")
            elif event["event"] == "end":
                winner = {1: 1, 0: None, -1: 2}[int(state.returns()[0])]
                if not state.is_terminal() or event["winner"] != winner:
                    sys.exit(f"seed {seed}: OpenSpiel disputes {event} on\n{state}")
                return "drawn" if winner is None else "won" if winner == seat else "lost"
    sys.exit(f"seed {seed}: gridbox left with status {box.returncode} before the game ended")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--gridbox", default="target/release/gridbox", help="the program")
    parser.add_argument("--level", default="hard", choices=["easy", "medium", "hard"])
    parser.add_argument("--size", type=int, default=9, help="cells a side")
    parser.add_argument("--align", type=int, default=5, help="marks to align")
    parser.add_argument("--simulations", type=int, default=1000, help="the bot's, for each move")
    parser.add_argument("--games", type=int, default=100, help="game N uses seed N")
    options = parser.parse_args()

    results: Counter[str] = Counter()
    for seed in range(options.games):
        seat = seed % 2 + 1
        result = play(options, seed, seat)
        results[result] += 1
        print(f"seed {seed}, seat {seat}: {result}", flush=True)
    print(", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost")))


if __name__ == "__main__":
    main()
