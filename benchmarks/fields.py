"""The largest wargame that the limits allow."""


def largest_field() -> str:
    """300 units on 60×60 hexes."""
    units = ",".join(
        f'{{id="{side[0]}{n}",type="heavy-tank",side="{side}",'
        f'hex="{n % 50 + 1:02}{row + n // 50 * 3}"}}'
        for side, row in (("attacker", 10), ("defender", 40))
        for n in range(150)
    )
    start = 'start={side="attacker",phase="move"}'
    return f'game="ogre"\n{start}\nmap={{columns=60,rows=60}}\nunits=[{units}]'
