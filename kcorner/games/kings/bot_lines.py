"""What is said of the bots of Kings: a line on each level, and one on each named bot.

Bots of one level play alike, so each bot's line is true of its whole level.
"""

BOT_STYLES = {
    "easy": "Plays what it notices, and misses pile moves.",
    "normal": "Plays briskly, unless a rival hoards cards.",
    "hard": "Tries out a few turns before it picks one.",
    "expert": "Reads your play, and looks to the hand's end.",
    "greedy": "Plays every card it can, at once.",
    "hoarder": "Holds its cards back until it can go out.",
}

BOT_LINES = {
    # easy
    "Snail": "Slow to spot a pile that could move.",
    "Duck": "Dabbles: plays what it notices, in any order.",
    "Lamb": "Too innocent to hold a card back on purpose.",
    "Newt": "New to this, and often misses a pile move.",
    "Toad": "Now and then sits on a card it could play.",
    "Moth": "Flits from play to play, with no plan.",
    "Panda": "Never wonders what you might be holding.",
    "Koala": "Can doze right through a chance to go out.",
    # normal
    "Ibis": "Sharp-eyed: never misses a way out.",
    "Otter": "Playful and brisk, unless you hoard cards.",
    "Finch": "Thrifty: may keep a card to save a pass.",
    "Hare": "Likes to race, and pounces on any way out.",
    "Gecko": "Clings to its cards if you hoard yours.",
    "Seal": "Steady: sticks to a few rules of thumb.",
    "Vole": "Busily moves piles to open up the sides.",
    "Llama": "Stubborn: won't go on feeding a hoarder.",
    # hard
    "Pike": "Lies in wait with a card, when that pays.",
    "Fox": "Sly: tries out a few turns, then picks one.",
    "Lynx": "Watches whether you play fast or hold back.",
    "Stoat": "Darts through any way out that you leave it.",
    "Crow": "Imagines the hands that you might hold.",
    "Hawk": "Looks past this turn, to the end of the hand.",
    "Mink": "Slippery: it may not play all that fits.",
    "Wolf": "Weighs what a play would open up for you.",
    # expert
    "Viper": "Can hold cards back, then strike all at once.",
    "Owl": "Works out your cards from the way you play.",
    "Raven": "Remembers each pass, and what it gave away.",
    "Tiger": "May try thousands of deals before it springs.",
    "Eagle": "Surveys up to fifty ways to play a turn.",
    "Shark": "Late in a duel, it can smell a forced win.",
    "Cobra": "Sizes up your style, and plays against it.",
    "Puma": "Patient: will keep a card just to block you.",
    # greedy
    "Tapir": "Noses out every card that fits, and plays it.",
    "Gull": "Snatches at every play that it sees.",
    "Boar": "Charges on until it is stuck.",
    "Shrew": "Never saves a card for later.",
    "Carp": "Gulps down pile moves first, then plays cards.",
    "Hyena": "Drops its highest card in an empty side.",
    "Dingo": "Never minds what it opens up for you.",
    "Perch": "Takes any bait: if a card fits, it plays it.",
    # hoarder
    "Stag": "Stands aloof until it can go out.",
    "Mole": "Keeps its cards buried until it can go out.",
    "Ant": "Stores up cards for one big last turn.",
    "Pika": "Piles up cards like hay for the winter.",
    "Crab": "Grips its cards, but will fill an empty side.",
    "Bee": "Gathers cards all hand, to spend in one turn.",
    "Rook": "Plugs an empty side with its lowest card.",
    "Wasp": "Quiet for turns on end, and then it stings.",
}
