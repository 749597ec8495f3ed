"""The screens against their budgets, in Markdown: python -m tests.benchmarks.table [PART]...

It runs the real program in an 80×24 pty with 256 colours, taking turns with a one-widget Textual
app, and for `large_window` at 200×55. The exit status is 1 if a budget is missed.
"""

import argparse
import compileall
import os
import sys
import tempfile
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean, median, quantiles

import kcorner
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage.settings.values import PACES
from tests.benchmarks import storage
from tests.benchmarks import table_probes as probes
from tests.benchmarks.table_play import replay_normal_bots
from tests.terminal.window import Window, move_code, press_code, write_settings

YARDSTICK, KINGS, LIVERPOOL = "one-widget app", "Kings", "Liverpool"
LATE = "Kings, hand 1,001"
HOME, FULL_HOME = "home screen", "home screen, 1,000 sessions"
FORMS = (("set-up", "n", "Set up"), ("settings", "s", "Preview"), ("help", "?", "Rules and keys"))
"""The name of each, the key that opens it from the home screen, and a word that it shows."""
INNER_FORMS = (("house rules", "enter", "Long melds"), ("contracts", "down enter", "Deal 7"))


class Results:
    def __init__(self):
        self.missed = 0
        print("| Measure | Of | Result | Budget | |\n|---|---|---|---|---|")

    def row(self, measure, subject, result, budget="", met=None):
        self.missed += met is False
        verdict = {True: "pass", False: "**FAIL**", None: ""}[met]
        print(f"| {measure} | {subject} | {result} | {budget} | {verdict} |", flush=True)

    def limit(self, measure, subject, value, most, unit, note="", digits=0):
        """A row whose budget binds everything but the yardstick."""
        result = f"{value:,.{digits}f}{unit}{note}"
        if subject == YARDSTICK or most is None:
            self.row(measure, subject, result)
        else:
            self.row(measure, subject, result, f"{most:,}{unit}", value <= most)


class Bench(Results):
    """The folders that the programs run in."""

    def __init__(self, folder):
        self._folder, self._runs = Path(folder), count()
        super().__init__()
        os.environ["KCORNER_HOME"] = str(self._folder / "own")
        write_settings(self._folder / "full")
        storage.fill(self._folder / "full" / "saves", 1000)
        storage.write_long_session(self._folder / "long.toml", 1000)

    def start(self, subject, level="normal", seed=0, env=None, size=(80, 24)):
        """A window that shows the subject's first screen."""
        home = self._folder / ("full" if subject == FULL_HOME else f"run-{next(self._runs)}")
        write_settings(home)
        args, first, more = (), "K C O R N E R", {}
        if subject == YARDSTICK:
            first, more = (
                "cursor 0",
                {"program": (sys.executable, "-m", "tests.benchmarks.one_widget")},
            )
        elif subject == LATE:
            text = (self._folder / "long.toml").read_text()
            (home / "long.toml").write_text(text.replace('"normal"', f'"{level}"'))
            args, first = ("resume", home / "long.toml"), "Layout"
        elif subject in (KINGS, LIVERPOOL):
            game = subject.lower()
            args = ("new", "--game", game, "--level", level, "--seed", _leading_seed(game, seed))
            first = "? help"
        window = Window(*args, env={"KCORNER_HOME": home, **(env or {})}, size=size, **more)
        window.wait_until(lambda: first in window.text or "before your first turn" in window.text)
        if first not in window.text:  # The next hand is dealt at random, and a bot won it outright.
            with window:
                return self.start(subject, level, seed, env, size)
        return window


def _leading_seed(game, skip):
    """A seed at which the person acts first, so that no bot's turn counts as start-up."""

    def leads(seed):
        session = Session(Record.new(find_game(game), {}, default_players(4)), seed=seed)
        session.advance()
        return session.record.to_act == 0

    return next(filter(leads, count(100 * skip)))


def start_up(bench):
    cpu = defaultdict(list)
    for _ in range(45):  # One start varies by more than the 10% that is being judged.
        for subject in (YARDSTICK, HOME, FULL_HOME, KINGS, LIVERPOOL):
            with bench.start(subject) as window:
                probes.settle(window)
                cpu[subject].append(probes.cpu_ms(window))
    for subject, runs in cpu.items():
        base, most = (HOME, 1.1) if subject == FULL_HOME else (YARDSTICK, 1.5)
        ratio = median(ms / other for ms, other in zip(runs, cpu[base], strict=True))
        if subject == YARDSTICK:
            bench.row("Start-up CPU", subject, f"{median(runs):.0f} ms")
        else:
            name = f"`new`, {subject}" if subject in (KINGS, LIVERPOOL) else subject
            result = f"{median(runs):.0f} ms, {ratio:.2f} ×"
            bench.row("Start-up CPU", name, result, f"{most} × {base}", ratio <= most)


def _answers(bench, measure, answers, most_ms, most_bytes):
    for subject, runs in answers.items():
        ms, cpu, size = map(median, zip(*runs, strict=True))
        bench.limit(measure, subject, ms, most_ms, " ms", f" ({cpu:.1f} ms CPU)", digits=1)
        most = most_bytes.get(subject) if isinstance(most_bytes, dict) else most_bytes
        bench.limit(measure, subject, size, most, " B")


def keys(bench):
    cursor, card, memory, bursts, rests = *(defaultdict(list) for _ in range(4)), {}
    reviews = {}
    for seed in range(3):
        for subject in (YARDSTICK, KINGS, LATE, LIVERPOOL):
            with bench.start(subject, seed=seed) as window:
                if subject != YARDSTICK:
                    probes.play_to_a_card_move(window)
                    bursts[subject].append(probes.keeps_a_burst(window))
                probes.settle(window)
                cursor[subject] += [probes.answer(window, "right") for _ in range(25)]
                for _ in range(0 if subject == YARDSTICK else 10):
                    card[subject].append(probes.answer(window, probes.play_to_a_card_move(window)))
                if subject not in rests:
                    if subject != YARDSTICK:
                        probes.next_key(window)
                    reviews[subject] = probes.seconds_until_at_rest(window)
                    rests[subject] = probes.idle(window, 4)
                memory[subject].append(probes.peak_mib(window))
    for subject, runs in memory.items():
        bench.limit("Peak memory", subject, median(runs), _most_mib(subject), " MiB")
    bench.row("Reviews after a resume", LATE, f"{reviews[LATE]:.0f} s more")
    _answers(bench, "Cursor move", cursor, 16, 700)
    _answers(bench, "Card move and autosave", card, 33, {KINGS: 1500, LATE: 1500, LIVERPOOL: 3000})
    for subject, (size, share) in rests.items():
        budget = ("0 B, under 1%", size == 0 and share < 1) if subject != YARDSTICK else ()
        bench.row("Idle", subject, f"{size} B, {share:.2f}% CPU", *budget)
    for subject, kept in bursts.items():
        result = f"{sum(kept)} of {len(kept)} kept in order"
        bench.row("Bursts of 222 keys", subject, result, "all", all(kept))


def large_window(bench):
    cursor = defaultdict(list)
    for seed in range(3):
        for subject in (KINGS, LIVERPOOL):
            with bench.start(subject, seed=seed, size=(200, 55)) as window:
                for _ in range(3):  # With more on the table each time.
                    window.act(probes.play_to_a_card_move(window))
                    probes.play_to_a_card_move(window)
                    if " 1 card " not in window.lines[-3]:  # The cursor has somewhere to go.
                        cursor[subject] += [probes.answer(window, "right") for _ in range(8)]
    _answers(bench, "Cursor move at 200×55", cursor, 25, 1500)


def drags(bench):
    """Carry the first card of the hand up and across the table, under a cursor move's budget."""
    path = [(4 + 3 * step, 19 - step) for step in range(15)]
    steps = defaultdict(list)
    for seed in range(3):
        for subject in (KINGS, LIVERPOOL):
            with bench.start(subject, seed=seed) as window:
                probes.play_to_a_card_move(window)
                probes.settle(window, 0.5)
                window.send(press_code(*path[0]))
                steps[subject] += [probes.answer(window, move_code(*cell)) for cell in path[1:]]
    _answers(bench, "A step of a drag", steps, 16, 700)


def screens(bench):
    """Measure panes, dialogs and forms. Each form opens in a new process, so its import counts."""
    tab, opened, closed, first, cursor, memory = (defaultdict(list) for _ in range(6))
    for seed in range(3):
        for subject in (KINGS, LIVERPOOL):
            with bench.start(subject, seed=seed, env={"ESCDELAY": 0}) as window:
                probes.play_to_a_card_move(window)
                tab[subject] += [probes.answer(window, "tab") for _ in range(12)]
                for _ in range(5):
                    opened[subject].append(probes.answer(window, "escape"))
                    assert "Back to the table" in window.text
                    closed[subject].append(probes.answer(window, "escape"))
                probes.visit_every_screen(window)
                memory[subject].append(probes.peak_mib(window))
        for name, key, shows in FORMS:
            with bench.start(HOME) as window:
                probes.settle(window)
                first[name].append(probes.answer(window, key, partial(_shows, window, shows)))
                if name != "help":
                    probes.settle(window)
                    cursor[name] += [probes.answer(window, "down") for _ in range(24)]
        with bench.start(HOME) as window:  # Liverpool has the most rows.
            for key in ("n", "right", "end"):
                window.press(key)
                probes.settle(window, 0.5)
            for name, keys, shows in INNER_FORMS:
                first[name].append(probes.answer(window, keys, partial(_shows, window, shows)))
                probes.settle(window)
    _answers(bench, "Tab between panes", tab, 33, 1500)
    _answers(bench, "Open a dialog", opened, 100, 6000)
    _answers(bench, "Close a dialog", closed, 100, 6000)
    _answers(bench, "Open a form or the help", first, 400, 8000)
    _answers(bench, "Cursor move in a form", cursor, 16, 700)
    for subject, runs in memory.items():
        most = _most_mib(subject)
        bench.limit("Peak memory, after every screen", subject, median(runs), most, " MiB")


def _most_mib(subject):
    """Return the memory budget. At Liverpool, a learnt bot checks the assists."""
    return 90 if subject == LIVERPOOL else 60


def _shows(window, text):
    return text in window.text


def experts(bench):
    for subject in (KINGS, LATE, LIVERPOOL):
        with bench.start(subject, "expert") as window:
            times = probes.keys_while_bots_think(window, 100)
            memory = probes.peak_mib(window)
            leaving = probes.ms_to_quit_while_bots_think(window)
        p95 = quantiles(times, n=20)[-1]
        bench.limit("Experts thinking: key, p95", subject, p95, 50, " ms", digits=1)
        bench.limit("Experts thinking: peak memory", subject, memory, _most_mib(subject), " MiB")
        bench.limit("Experts thinking: Ctrl+Q to exit", subject, leaving, None, " ms")


def first_advice(bench):
    """Press keys as a Liverpool deal begins, while NumPy loads for the assists."""
    times = []
    for seed in range(8):
        with bench.start(LIVERPOOL, seed=seed) as window:
            if "cuts here" in window.status:
                window.act("enter")
            times += [probes.answer(window, "right").ms for _ in range(12)]
            assert "numpy" in Path(f"/proc/{window.process.pid}/maps").read_text()
    p95 = quantiles(times, n=20)[-1]
    bench.limit("The assists' first advice: key, p95", LIVERPOOL, p95, 50, " ms", digits=1)


def many_sessions(bench):
    screens = {"History": ("h", "1000 sessions"), "Statistics": ("t", "8000 hands")}
    times = defaultdict(list)
    for measure in ["History", *[*screens] * 5]:
        key, text = screens[measure]
        with bench.start(FULL_HOME) as window:
            probes.settle(window)
            shown = probes.answer(
                window, key, lambda text=text: text in window.title.replace(",", "")
            )
            times[measure].append(shown)
            window.quit()
    bench.limit(
        "History, from the key", "1,000 sessions, no cache", times["History"].pop(0).ms, None, " ms"
    )
    for measure, runs in times.items():
        _answers(bench, f"{measure}, from the key", {"1,000 sessions": runs}, 400, 8000)


def play(bench):
    for pace in PACES:
        keys, laps = replay_normal_bots(100 if pace == "normal" else 20, pace)
        lap = mean(laps)
        budget = ("3.5–4.5 s", 3.5 <= lap <= 4.5) if pace == "normal" else ()
        bench.row("Lap of three bots, mean", f"{pace} pace", f"{lap:.1f} s", *budget)
        if pace == "normal":
            counted = keys
    cards = counted["play"] + counted["move"]
    every = [presses for kind in counted.values() for presses in kind]
    bench.limit("Keys a move, mean", f"{len(every):,} moves", mean(every), 2.0, "", digits=2)
    subject = f"the {len(cards):,} of a card or pile"
    bench.limit("Keys a move, mean", subject, mean(cards), 2.0, "", digits=2)


def main():
    every_part = (
        start_up,
        keys,
        large_window,
        drags,
        screens,
        experts,
        first_advice,
        many_sessions,
        play,
    )
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    compileall.compile_dir(Path(kcorner.__file__).parent, quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder)
        for name in chosen:
            parts[name](bench)
    return int(bench.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
