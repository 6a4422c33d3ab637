"""Moving and attacking by tapping, and the offers for their blanks.

A game's root menu lists `Movement.movers` or `Fire.attackers`, its own choices, and `done`.
Any path that starts with a unit then goes to `move_menu` or `attack_menu`.
"""
