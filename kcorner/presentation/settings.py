"""A sentence for each value of the settings that both the terminal and the page have."""

ABOUT_PACKS = {
    False: "Red and black suits.",
    True: "Hearts and diamonds are two warm colours; clubs are blue.",
}
ABOUT_SORTS = {
    "rank": "The hand runs from kings down to aces.",
    "suit": "The hand is grouped by suit.",
}
ABOUT_ASSISTS = {
    "all": "The table marks the cards that play, and says what your hand needs.",
    "none": "You see it for yourself: no marks, no needs, and every buy is offered.",
}
