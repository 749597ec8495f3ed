"""The rows that change a game's house rules, in the terminal and on the page.

rows    A row for each rule, of the kind that suits its value.
editor  `RuleEditor`: what a rule that has a form of its own gives to that form.
costs   The table of what each card costs.
wilds   The list from which the wild cards are picked.
"""
