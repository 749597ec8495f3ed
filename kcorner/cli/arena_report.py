"""The arena's figures, as JSON and for reading."""

from kcorner.arena.contest import Contest
from kcorner.arena.intervals import Estimate
from kcorner.arena.report import Difference, Report, Row, Times
from kcorner.cli.common import print_table
from kcorner.core.text import count, listing

FEW_SAMPLES = 20


def _plain(value: object) -> object:
    """Named tuples as objects, whose keys are therefore public."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return round(value, 4) + 0.0 if isinstance(value, float) else value


def as_json(contest: Contest, report: Report) -> dict[str, object]:
    record = contest.record()
    return {
        "game": contest.game,
        "rules": dict(record.chosen),
        "seed": contest.seed,
        "lineups": contest.lineups,
        "lowest_wins": record.game.lowest_wins(record.rules),
        **{key: _plain(value) for key, value in report._asdict().items()},
    }


def _score(score: Estimate | None) -> str:
    if score is None:
        return "-"
    margin = "" if score.high is None else f" ± {score.high - score.mean:.2f}"
    return f"{round(score.mean, 2) + 0.0:+.2f}{margin}"


def _share(share: Estimate | None) -> str:
    if share is None:
        return "-"
    if share.low is None or share.high is None:
        return f"{share.mean:.1%}"
    return f"{share.mean:.1%} ({share.low * 100:.1f}–{share.high * 100:.1f})"


def _name(row: Row) -> str:
    return row.level if row.seats == 1 else f"{row.level} ×{row.seats}"


def _print_pace(contest: Contest, rows: list[Row], word: str) -> None:
    def rate(figure: float | None) -> str:
        return "-" if figure is None else f"{figure:.2f}"

    def time(times: Times | None, index: int) -> str:
        return f"{times[index] * 1000:.1f} ms" if times else "-"

    columns = {
        "Bot": [_name(row) for row in rows],
        f"Turns a {word}": [rate(row.turns) for row in rows],
        f"Passes a {word}": [rate(row.passes) for row in rows],
        "Turn p95": [time(row.turn_seconds, 0) for row in rows],
        "Longest": [time(row.turn_seconds, 1) for row in rows],
    }
    if not contest.record().game.HAS_PASSES:
        del columns[f"Passes a {word}"]
    print_table(list(columns), zip(*columns.values(), strict=True), right={1, 2, 3, 4})


def _verdict(difference: Difference, lowest_wins: bool) -> str:
    _, low, high = difference.score
    if low is None or high is None or low <= 0 <= high:
        return "within noise"
    ahead = difference.level if (low > 0) != lowest_wins else difference.against
    return f"{ahead} is better"


def print_report(contest: Contest, report: Report) -> None:
    record = contest.record()
    game = record.game
    word = record.game.HAND
    lowest_wins = game.lowest_wins(record.rules)
    whole = "game" if word == "deal" else "session"
    played = count(report.hands, word)
    if not report.finished:
        played = f"stopped after {report.hands} of {contest.hands * len(contest.lineups)} {word}s"
    print(f"{game.TITLE}, {record.chosen['preset']}, seed {contest.seed}: {played}.")
    if not report.hands:
        return
    if len(contest.lineups) > 1:
        print(f"Each level in turn, against {listing(contest.lineups[0][1:])}.")
    print()
    print_table(
        ("Bot", f"Score a {word}", f"{word.title()}s won", f"{whole.title()}s won"),
        [(_name(b), _score(b.score), _share(b.wins), _share(b.session_wins)) for b in report.bots],
        right={1, 2, 3},
    )
    print()
    _print_pace(contest, report.bots, word)
    if report.differences:
        print()
        print_table(
            ("On the same deals", "Difference", ""),
            [
                (
                    f"{each.level} less {each.against}",
                    _score(each.score),
                    _verdict(each, lowest_wins),
                )
                for each in report.differences
            ],
            right={1},
        )
    print(f"\nFigures are for one seat. A {'lower' if lowest_wins else 'higher'} score is better.")
    if report.samples > 1:
        samples = count(report.samples, report.sample)
        print(f"Intervals are 95%, from {samples} with seats rotated.")
    if report.sessions:
        print(f"{whole.title()}s won counts {count(report.sessions, 'whole ' + whole)}.")
    if report.samples < FEW_SAMPLES:
        print("That is too few deals to rely on: raise --hands.")
