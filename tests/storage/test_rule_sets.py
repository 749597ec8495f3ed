"""Named rule sets: their files, and giving them to --rules."""

import json
import shutil
from argparse import Namespace

import pytest

from kcorner.cli.game_flags import new_record
from kcorner.games import kings, liverpool
from kcorner.storage import rulesets
from kcorner.storage.rulesets import RuleSet, load_set, save_set, saved_sets
from kcorner.storage.saves import BadFile, SaveFailed, dumps, load
from tests.schema import assert_fits_schema
from tests.storage.playing import FIXTURES, put

NANA = FIXTURES.with_name("format2") / "rules" / "nana.toml"
HEAD = 'format = 1\ngame = "liverpool"\n'
SHORT = f'{HEAD}[rules]\ncontracts = ["8: B3", "9: R5"]\n'


def started(run, opened, *flags):
    status, _, err = run("new", *flags)
    assert (status, err) == (0, "")
    return opened[-1][0].record


def test_a_saved_set_reads_back_and_leaves_out_what_follows_the_table(home):
    rules = RuleSet("Oma Zoë", kings, "paper", {"must_play": True})
    path = save_set(rules)
    assert path == home / "rules" / "Oma Zoë.toml"
    assert saved_sets() == ([rules], [])
    text = path.read_text(encoding="utf-8")
    assert "hand_size = 7" in text
    assert "hands =" not in text
    assert_fits_schema(text, "rules")


def test_the_kept_set_of_format_2_opens():
    rules = load_set(NANA)
    assert (rules.game, rules.preset, rules.warnings) == (liverpool, "shanghai", ())
    assert list(rules.changed) == ["contracts", "extra_melds", "swaps"]
    assert_fits_schema(NANA.read_text(encoding="utf-8"), "rules")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "needs a name"),
        ("Chips", "chips is a preset of Kings"),
        ("shanghai", "shanghai is a preset of Liverpool"),
        ("../up", "can't have '/' in it"),
        ("a:b", "can't have ':' in it"),
        (".hidden", "can't be the name of a file"),
        ("NUL", "can't be the name of a file"),
        ("x" * 25, "at most 24 characters"),
    ],
)
def test_a_name_that_will_not_do_is_refused(name, reason, home):
    with pytest.raises(SaveFailed, match=reason):
        save_set(RuleSet(name, kings, "chips", {}))
    assert not home.exists()


def test_a_set_is_replaced_only_when_that_is_asked():
    first = save_set(RuleSet("Ours", kings, "chips", {"hand_size": 5}))
    again = RuleSet("ours", kings, "chips", {"hand_size": 6})
    with pytest.raises(SaveFailed, match="already"):
        save_set(again)
    assert save_set(again, replace=True) == first
    assert load_set(first).changed == {"hand_size": 6}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "this is not a rule set: format is missing"),
        ("format = 1\n[rules]\n", "game is missing"),
        (f"# Zoë\n{SHORT}".encode("cp1252"), "save the file as UTF-8"),
        (f'{HEAD}[rule]\npreset = "family"\n', "[rules] is missing; [rule] is not read"),
        (f"{HEAD}rules = 3\n", "[rules] must be a table"),
        (
            f"{HEAD}[rules]\njokkers = 1\n",
            "[rules]: standard has no rule 'jokkers'; did you mean jokers?",
        ),
        (f"{HEAD}[rules]\njokers = 9\n", "jokers must be a whole number from 0 to 4"),
        (f"{HEAD}[rules\n", "line 3"),
        ("format = 4\n", "upgrade kcorner"),
        (SHORT + "#" * 100_000, "too large"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause_and_spoils_no_other(text, reason, home, run):
    path = put(rulesets.rules_dir(), text, "bad")
    put(rulesets.rules_dir(), SHORT, "good")
    with pytest.raises(BadFile) as caught:
        load_set(path)
    assert reason in caught.value.reason
    sets, (problem,) = saved_sets()
    assert [rules.name for rules in sets] == ["good"]
    assert problem.startswith("rules/bad.toml is not offered")
    status, _, err = run("new", "--rules", "bad")
    assert (status, reason in err) == (1, True)


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (SHORT.encode("utf-16"), ""),
        (f"jokers = 0\n{SHORT}".encode(), "'jokers' is not read; it belongs under [rules]"),
    ],
)
def test_a_set_gets_the_checks_of_any_other_file(data, warning, tmp_path, run, opened):
    status, _, err = run("new", "--rules", put(tmp_path, data))
    assert (status, warning in err, bool(err)) == (0, True, bool(warning))
    assert opened[0][0].record.chosen["deals"] == 2


def test_rules_takes_a_preset_then_a_name_then_a_path(run, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("paper", "ours"):
        put(rulesets.rules_dir(), SHORT, name)
        shutil.copy(NANA, tmp_path / name)
    assert started(run, opened, "--rules", "paper").game is kings
    assert started(run, opened, "--rules", "OURS").chosen["contracts"] == ("8: B3", "9: R5")
    assert started(run, opened, "--rules", "./ours").chosen["preset"] == "shanghai"


def test_a_preset_needs_no_game(run, opened):
    assert started(run, opened, "--rules", "Shanghai").game is liverpool
    flags = ("--bots", "greedy,easy", "--rule", "deals=1", "--hands", 2, "--jobs", 1, "--json")
    assert json.loads(run("arena", "--rules", "family", *flags)[1])["game"] == "liverpool"


def test_costs_and_wilds_are_kept_by_a_set_and_completed_by_the_shell(run, opened):
    changed = {"wilds": "AH AD 2", "costs": ("2-10: pips", "AH: 25")}
    path = save_set(RuleSet("ours", liverpool, "standard", changed))
    assert load_set(path).changed == changed
    assert_fits_schema(path.read_text(encoding="utf-8"), "rules")
    assert changed.items() <= started(run, opened, "--rules", "ours").chosen.items()
    script = run("completion", "bash")[1]
    assert "costs=" in script and "wilds=" in script


def test_a_rule_changes_a_set_and_the_game_opens_without_it(run, opened, tmp_path):
    path = put(rulesets.rules_dir(), SHORT, "ours")
    changes = ("--rule", "contracts=7: B3, 8: B4, 9: B5", "--rule", "jokers=0", "--players", 2)
    record = started(run, opened, "--rules", "ours", *changes)
    assert (record.chosen["deals"], record.chosen["jokers"]) == (3, 0)
    path.unlink()
    assert load(put(tmp_path, dumps(record))).rules == record.rules


@pytest.mark.parametrize(
    ("flags", "status", "reason"),
    [
        ("--rules ours --game kings", 2, "the rule set 'ours' is for liverpool, not kings"),
        ("--rules theirs", 2, "a rule set (ours) or the path of one, not 'theirs'"),
        ("--rules shangai", 2, "did you mean shanghai?"),
        ("--rules our", 2, "did you mean ours?"),
        ("--rules ours --rule wild=2", 2, "standard has no rule 'wild'; did you mean wilds?"),
        ("--rules ours --rule wild-cards=2", 2, "did you mean wilds?"),
        ("--rules ours --rule cost=A:20", 2, "did you mean costs?"),
        ("--rule wilds=2", 2, "chips has no rule 'wilds'; it is a rule of the game liverpool"),
        ("--rule wild=2", 2, "did you mean wilds, a rule of the game liverpool?"),
        ("--rule ante=1", 2, "it is a rule of the preset boxed"),
        ("--rule zebra=1", 2, "listed under House rules on the set-up screen"),
        ("--rules nowhere/theirs.toml", 1, "theirs.toml"),
        ("--game liverpool --rules shanghai --players 2", 2, "seat 3 players"),
        ("--rule hand_size=10 --players 5", 2, "lower hand_size to 8, or seat 4 players"),
    ],
)
def test_rules_that_will_not_do_are_refused(flags, status, reason, run, opened):
    put(rulesets.rules_dir(), SHORT, "ours")
    given, _, err = run("new", *flags.split())
    assert (given, reason in err, opened) == (status, True, [])


def test_the_arena_takes_a_set(run, tmp_path):
    flags = ("--bots", "greedy,easy", "--hands", 2, "--jobs", 1, "--seed", 1, "--json")
    status, out, _ = run("arena", "--rules", put(tmp_path, SHORT), *flags)
    assert (status, json.loads(out)["rules"]["contracts"]) == (0, ["8: B3", "9: R5"])


def test_costs_and_wilds_that_are_given_twice_add_up():
    def chosen(*rules):
        flags = Namespace(game="liverpool", rules=None, rule=rules, players=None, level=None)
        return new_record(flags).chosen

    both = chosen("costs=A: 20", "wilds=2", "Costs=wild 50", "wilds=JH", "jokers=1", "jokers=3")
    assert (both["costs"], both["wilds"], both["jokers"]) == (("A: 20", "Jk: 50"), "2 JH", 3)
    assert chosen("wilds=2", "wilds=none")["wilds"] == "none"


def test_costs_may_be_typed_as_a_table(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        'format = 3\ngame = "liverpool"\n[rules]\ncosts = {A = 20, 2-9 = "pips", joker = 50}\n'
    )
    assert load_set(path).changed == {"costs": ("A: 20", "2-9: pips", "Jk: 50")}
