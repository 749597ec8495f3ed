"""The arena's figures, as JSON and for reading."""

from kcorner.arena.contest import Contest
from kcorner.arena.intervals import Estimate
from kcorner.arena.report import Difference, Report, Row
from kcorner.cli.common import print_table
from kcorner.core.text import count, listing

FEW_SAMPLES = 20  # A report from fewer samples than this ends with a warning.


def as_json(contest: Contest, report: Report) -> dict[str, object]:
    """Return what `--json` prints."""
    record = contest.record()
    return {
        "game": contest.game,
        "rules": dict(record.chosen),
        "seed": contest.seed,
        "lineups": contest.lineups,
        "lowest_wins": record.game.lowest_wins(record.rules),
        **{key: _json_value(value) for key, value in report._asdict().items()},
    }


def print_report(contest: Contest, report: Report) -> None:
    """Print a heading, the tables, and notes on how to read them."""
    record = contest.record()
    game = record.game
    lowest_wins = game.lowest_wins(record.rules)
    hand = game.HAND
    session = game.SESSION

    played = count(report.hands, hand)
    if not report.finished:
        played = f"stopped after {report.hands} of {contest.hands * len(contest.lineups)} {hand}s"
    print(f"{game.TITLE}, {record.chosen['preset']}, seed {contest.seed}: {played}.")
    if not report.hands:
        return
    if len(contest.lineups) > 1:
        print(f"Each level in turn, against {listing(contest.lineups[0][1:])}.")

    print()
    _print_results(report.bots, hand, session)
    print()
    _print_pace(report.bots, hand, game.HAS_PASSES)
    if report.differences:
        print()
        _print_differences(report.differences, lowest_wins)

    print(f"\nFigures are for one seat. A {'lower' if lowest_wins else 'higher'} score is better.")
    if report.samples > 1:
        samples = count(report.samples, report.sample)
        print(f"Intervals are 95%, from {samples} with seats rotated.")
    if report.sessions:
        print(f"{session.title()}s won counts {count(report.sessions, 'whole ' + session)}.")
    if report.samples < FEW_SAMPLES:
        print("That is too few deals to rely on: raise --hands.")


def _print_results(rows: list[Row], hand: str, session: str) -> None:
    """Print each level's score and wins. `hand` and `session` are the game's words for those."""
    headings = "Bot", f"Score a {hand}", f"{hand.title()}s won", f"{session.title()}s won"
    cells = [
        (_name(row), _score_text(row.score), _share_text(row.wins), _share_text(row.session_wins))
        for row in rows
    ]
    print_table(headings, cells, right={1, 2, 3})


def _print_pace(rows: list[Row], hand: str, has_passes: bool) -> None:
    """Print how many turns each level takes, and how long it thinks about them."""

    def rate(figure: float | None) -> str:
        return "-" if figure is None else f"{figure:.2f}"

    def milliseconds(seconds: float) -> str:
        return f"{seconds * 1000:.1f} ms"

    columns = {
        "Bot": [_name(row) for row in rows],
        f"Turns a {hand}": [rate(row.turns) for row in rows],
    }
    if has_passes:
        columns[f"Passes a {hand}"] = [rate(row.passes) for row in rows]
    times = [row.turn_seconds for row in rows]
    columns["Turn p95"] = [milliseconds(each.p95) if each else "-" for each in times]
    columns["Longest"] = [milliseconds(each.max) if each else "-" for each in times]
    print_table(list(columns), zip(*columns.values(), strict=True), right={1, 2, 3, 4})


def _print_differences(differences: list[Difference], lowest_wins: bool) -> None:
    cells = [
        (f"{each.level} less {each.against}", _score_text(each.score), _verdict(each, lowest_wins))
        for each in differences
    ]
    print_table(("On the same deals", "Difference", ""), cells, right={1})


def _verdict(difference: Difference, lowest_wins: bool) -> str:
    """Say which of the two levels is better, unless the interval includes zero."""
    low = difference.score.low
    high = difference.score.high
    if low is None or high is None or low <= 0 <= high:
        return "within noise"
    level_leads = high < 0 if lowest_wins else low > 0
    return f"{difference.level if level_leads else difference.against} is better"


def _name(row: Row) -> str:
    """Return a row's label, such as "hard" or "greedy ×3"."""
    return row.level if row.seats == 1 else f"{row.level} ×{row.seats}"


def _score_text(score: Estimate | None) -> str:
    """Return a score with its margin, such as "+5.61 ± 1.36"."""
    if score is None:
        return "-"
    margin = "" if score.high is None else f" ± {score.high - score.mean:.2f}"
    return f"{_rounded(score.mean, 2):+.2f}{margin}"


def _share_text(share: Estimate | None) -> str:
    """Return a percentage with its interval, such as "51.0% (45.9–56.1)"."""
    if share is None:
        return "-"
    if share.low is None or share.high is None:
        return f"{share.mean:.1%}"
    return f"{share.mean:.1%} ({share.low * 100:.1f}–{share.high * 100:.1f})"


def _json_value(value: object) -> object:
    """Return part of a report with its named tuples as dicts, and its floats rounded."""
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return {key: _json_value(item) for key, item in value._asdict().items()}
    if isinstance(value, list):
        return [_json_value(item) for item in value]
    return _rounded(value, 4) if isinstance(value, float) else value


def _rounded(number: float, places: int) -> float:
    return round(number, places) + 0.0  # Adding zero turns -0.0 into 0.0.
