"""What a reason admits: a drawback, or that there is no difference to tell."""

from tests.bots.liverpool.wordings.measures import DRAWBACKS, NO_DIFFERENCE, says

# What speaks for the other move


@says("being # cards? short, not #", DRAWBACKS)
def _(good, other, worse, short):
    return (good.short(good.left), other.short(other.left)) == (worse, short) and worse > short


@says("giving a rival a lay-off", DRAWBACKS)
def _(good, other):
    return good.feeds and not other.feeds


@says("useful draws falling from #% to #%", DRAWBACKS)
def _(good, other, more, fewer):
    return (other.useful_draws, good.useful_draws) == (more, fewer) and more > fewer


@says("losing a lay-off", DRAWBACKS)
def _(good, other):
    return other.fits(good.card) and not good.fits(other.card)


@says("holding (about )?# more points", DRAWBACKS)
def _(good, other, about, points):
    if about:
        return good.points_gained - other.points_gained == points > 0
    return good.cost(*good.left) - good.cost(*other.left) == points > 0


@says("(?:the penalty card|# penalty cards)", DRAWBACKS)
def _(good, other, cards):
    return good.kind == "buy" and (cards or 1) == good.table.rules.buy_cards


@says("a draw's #% chance of (helping|a lay-off)", DRAWBACKS)
def _(good, other, chance, use):
    in_season = (use == "helping") == bool(good.short(good.hand))
    return other.kind == "draw" and in_season and other.chance_of_use == chance > 0


@says("its help", DRAWBACKS)
def _(good, other):
    return other.picks_up and other.offer_is_useful


# No difference to tell


@says("cutting exactly # cards takes # off your score", NO_DIFFERENCE)
def _(good, other, depth, bonus):
    table = good.table
    return (depth, bonus) == (table.seats * good.contract.cards + 1, table.rules.cut_bonus)


@says("after three idle laps the draw must be from the stock", NO_DIFFERENCE)
def _(good, other):
    return good.kind == "draw" and good.table.idle >= 3 * good.table.seats


@says("you have no other card to discard", NO_DIFFERENCE)
def _(good, other):
    return good.discarding and set(good.hand) == {good.card}


@says("there is little to choose between CARD and KEPT", NO_DIFFERENCE)
def _(*both):
    def counts(choice):
        odds = choice.useful_draws if choice.short(choice.left) else None
        fits = choice.fits(choice.card)
        return choice.short(choice.left), odds, fits, choice.feeds

    cost, other_cost = (choice.cost(choice.card) for choice in both)
    return abs(cost - other_cost) <= 1 and len(set(map(counts, both))) == 1


JUDGEMENT = "this is a matter of judgement: nothing that you can count favours it"


@says(f"{JUDGEMENT}(?:, and it leaves you # cards? short, not #)?", NO_DIFFERENCE)
def _(good, other, worse, short):
    """Hold it false if a plain count favours the move. The benchmark lists any that remain."""
    if worse and (good.short(good.left), good.short(good.hand)) != (worse, short):
        return False
    if good.discarding and other.discarding:
        is_nearer = good.short(good.left) < other.short(other.left)
        saving = good.cost(*other.left) - good.cost(*good.left)
        return not is_nearer and saving < (5 if worse else 1)  # Less can't excuse a setback.
    return good.chance_of_use <= other.chance_of_use
