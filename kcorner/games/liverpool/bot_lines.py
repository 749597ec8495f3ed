"""What is said of the bots of Liverpool: a line on each level, and one on each named bot.

Bots of one level play alike, so each bot's line is true of its whole level.
"""

BOT_STYLES = {
    "easy": "Minds only its own hand, and misses most buys.",
    "normal": "Buys what it needs, and minds what you pick up.",
    "hard": "Weighs every discard, but buys by rule of thumb.",
    "expert": "Counts the cards, and guesses what you collect.",
    "greedy": "Never buys, and throws its costliest spare card.",
}

BOT_LINES = {
    # easy
    "Snail": "Slow to buy, even a card that it needs.",
    "Duck": "Paddles along, minding only its own hand.",
    "Lamb": "May innocently throw just the card you want.",
    "Newt": "New to this: discards any spare card.",
    "Toad": "Sits on costly cards without a care.",
    "Moth": "Flits among its spare cards, and drops any.",
    "Panda": "Never wonders what you are collecting.",
    "Koala": "Dozes through most chances to buy.",
    # normal
    "Ibis": "Keeps an eye on the discards that you take.",
    "Otter": "Dives in to buy a card that it needs.",
    "Finch": "Sheds its costly cards as the end draws near.",
    "Hare": "Races to go down as soon as it can.",
    "Gecko": "Clings to cards that go together.",
    "Seal": "Steady: sticks to a few rules of thumb.",
    "Vole": "Shy of buying late in a deal.",
    "Llama": "Reluctant to throw a card you could lay off.",
    # hard
    "Pike": "Lurks, and notes each card that you take.",
    "Fox": "Sly with its discards, simple in its buys.",
    "Lynx": "Guesses at your hand before each discard.",
    "Stoat": "Never takes a discard only to throw it back.",
    "Crow": "Counts which cards are gone before it throws.",
    "Hawk": "Wary of a discard that would let you out.",
    "Mink": "Discards so as to keep its options open.",
    "Wolf": "Loath to feed what the next player buys.",
    # expert
    "Viper": "Weighs a buy against its penalty, then strikes.",
    "Owl": "Works out your hand from the way you play.",
    "Raven": "Remembers what you took, and what you left.",
    "Tiger": "Stalks several ways to the contract at once.",
    "Eagle": "Looks two draws ahead before it discards.",
    "Shark": "Sniffs out which card would let you go out.",
    "Cobra": "Weighs what each discard would give away.",
    "Puma": "Compares its ways to go down before it leaps.",
    # greedy
    "Tapir": "Takes a discard only if it helps at once.",
    "Gull": "Snatches a free card, but never buys one.",
    "Boar": "Charges down as soon as it has the contract.",
    "Shrew": "Too stingy to buy, whatever the card.",
    "Carp": "Spits out its costliest spare card.",
    "Hyena": "Tables all it can, as soon as it can.",
    "Dingo": "Never minds whom its discards feed.",
    "Perch": "Waits for the cards to come, and never buys.",
}
