"""What a simple player taps next, going only by what the page shows."""


def next_tap(root):
    """Return the id of the element to tap, or None if nothing is asked just now."""
    live = [each for each in root.walk() if "data-tap" in each.attributes]
    if root.get("data-screen") != "summary" and "data-asked" not in root.attributes:
        return None
    if any("data-resting" in each.attributes for each in root.walk()):
        return None
    held = [each for each in live if each.has_class("held")]
    bright = [each for each in held if not each.children[0].has_class("dull")]
    candidates = [each for each in live if each.has_class("fits")][:1]
    candidates = [each for each in live if each.has_class("main")] + candidates
    if root.has_class("kings"):
        candidates += bright + [each for each in live if each.has_class("moves")]
    else:
        candidates += [each for each in held if each not in bright] + held[::-1]
    return candidates[0].get("id") if candidates else None
