"""What bots are called. Each level has its own creatures, so a name always plays the same way."""

# None is wider than five letters, which is all the room that a crowded table has.
_NAMES = {
    "easy": ("Snail", "Duck", "Lamb", "Newt", "Toad", "Moth", "Panda", "Koala"),
    "normal": ("Ibis", "Otter", "Finch", "Hare", "Gecko", "Seal", "Vole", "Llama"),
    "hard": ("Pike", "Fox", "Lynx", "Stoat", "Crow", "Hawk", "Mink", "Wolf"),
    "expert": ("Viper", "Owl", "Raven", "Tiger", "Eagle", "Shark", "Cobra", "Puma"),
    "greedy": ("Tapir", "Gull", "Boar", "Shrew", "Carp", "Hyena", "Dingo", "Perch"),
    "hoarder": ("Stag", "Mole", "Ant", "Pika", "Crab", "Bee", "Rook", "Wasp"),
}


def bot_name(level: str, seat: int) -> str:
    names = _NAMES[level]
    return names[seat % len(names)]
