"""The star map of a whole galaxy, or of a part of it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns.core.names import counted, some
from campaigns.games.return_to_olympus.model.records import Fate, Planet
from campaigns.games.return_to_olympus.view import View
from renderers.kit import theme
from renderers.kit.cache import cached
from renderers.kit.canvas import Align, Canvas
from renderers.kit.frame import ICON_SIZE, Key, Legend, title_bar
from renderers.kit.geometry import Box, Point, Size
from renderers.kit.labels import Placer
from renderers.kit.sprites import burst, emblem
from renderers.kit.text import Style
from renderers.kit.theme import Side
from renderers.return_to_olympus import symbols
from renderers.return_to_olympus.combatant import fate_icon
from renderers.return_to_olympus.layout import Layout
from renderers.return_to_olympus.names import Label, place_names
from renderers.return_to_olympus.roster import Roster
from renderers.return_to_olympus.scenery import side_of, space, world
from renderers.return_to_olympus.tags import draw_tethers, place_tags
from renderers.return_to_olympus.territory import Territory
from renderers.return_to_olympus.traffic import Traffic

_MOST_IN_LEGEND = 10
_MOST_NAMED = 5
_ANYONE = Side(theme.MUTED, theme.Shape.TRIANGLE)


def compose(view: View, layout: Layout, title: str, focus: str | None = None) -> Canvas:
    """`focus` is a system or planet to pick out, whose system's ships are then listed."""
    planets = [view.planets[name] for system in layout.systems for name in system.planets]
    territory, traffic = Territory(view, layout), Traffic(view, layout)
    keys = [*_symbol_keys(view, layout, planets), *_war_keys(view, planets, territory, traffic)]
    legend = Legend(_nation_keys(view, layout), keys)
    roster = Roster(view, focus)
    height = round(layout.field.bottom) + roster.height + legend.height
    canvas = space(height)
    territory.draw(canvas)
    traffic.draw(canvas)

    names = place_names(layout)
    placer = names.placer.copy()
    tags = place_tags(view, layout, traffic, placer) if layout.detailed else []
    _draw_leaders(canvas, layout)
    draw_tethers(canvas, layout, tags)
    for system in layout.systems:
        canvas.stamp(symbols.gate(layout.gate_radius), layout.places[system.name])
    _draw_planets(canvas, view, layout, planets)
    for tag in tags:
        canvas.stamp(tag.sprite, tag.box.centre)
    for label in names.others:
        canvas.overlay(_written(label, label.place == focus))
    for name, label in names.planets.items():
        planet = view.planets[name]
        canvas.overlay(_written(label, name == focus, _figures(planet), bool(planet.falls_on)))
    if not layout.detailed:
        _name_nations(canvas, view, layout, placer)

    roster.draw(canvas, layout.field.bottom)
    title_bar(canvas, title, _subtitle(view), f"Turn {view.turn}")
    legend.draw(canvas)
    return canvas


def _draw_leaders(canvas: Canvas, layout: Layout) -> None:
    """A line to any name that is far from its planet."""
    for name, label in place_names(layout).planets.items():
        at = layout.places[name]
        if math.dist(at, label.box.nearest(at)) > 1.5 * layout.clearance:
            canvas.line([at, label.box.nearest(at)], theme.MUTED, 2)


def _draw_planets(canvas: Canvas, view: View, layout: Layout, planets: Sequence[Planet]) -> None:
    # With no room for Skydocks, the planets themselves are drawn larger.
    radius = round(layout.planet_radius * (1 if layout.detailed else 1.4))
    fought = {battle.planet for battle in view.battles}
    taken = {conquest.planet for conquest in view.conquests}
    for planet in planets:
        at = layout.places[planet.name]
        if planet.besieged:
            canvas.stamp(symbols.siege(radius), at)
        elif planet.name in fought:
            canvas.stamp(symbols.battle(radius), at)
        if planet.owner is None:
            canvas.stamp(world(round(0.9 * layout.planet_radius), None), at)
            continue
        canvas.stamp(world(radius, side_of(view, planet.owner)), at)
        if not layout.detailed:
            continue
        if not planet.besieged and planet.name not in fought:
            canvas.stamp(symbols.skydock(radius, planet.skydock), at)
        corner, size = at.polar(1.1 * radius, -135), round(1.1 * radius)
        if planet.name in taken:
            canvas.stamp(fate_icon(Fate.CAPTURED, size), corner)
        elif planet.besieged and planet.name in fought:
            canvas.stamp(burst(round(1.4 * radius)), corner)
        elif planet.name in view.new_colonies:
            canvas.stamp(symbols.colony(size), corner)


def _figures(planet: Planet) -> str:
    if planet.falls_on:
        return f"falls T{planet.falls_on}"
    return f"{planet.resources} ×{planet.skydock}" if planet.owner else str(planet.resources)


@cached
def _written(label: Label, picked: bool, text: str = "", is_falling: bool = False) -> Canvas:
    """A name, and a line of `text` under it."""
    _, lines, style, box, align, figures = label
    canvas = Canvas(theme.WIDTH, round(box.bottom) + style.size)
    style = style.coloured(theme.GOLD) if picked else style
    at = Point(box.left + align.value * box.width, box.top + style.size / 2)
    for line in lines:
        canvas.text(at, line, style, align)
        at = at.moved(0, style.height)
    if text and figures:
        figures = figures._replace(bold=is_falling).shrunk(text, box.width, least=8)
        at = Point(at.x, box.bottom - figures.size / 2)
        if is_falling:
            # A plate as white as the siege's wall, so that the two read as one.
            width = figures.width(text)
            plate = Box.at(at.x - align.value * width, at.y - figures.size / 2, width, figures.size)
            canvas.box(plate.grown(3), theme.INK, 4)
            figures = figures._replace(colour=theme.NIGHT, halo=None)
        canvas.text(at, text, figures, align)
    return canvas


def _name_nations(canvas: Canvas, view: View, layout: Layout, placer: Placer) -> None:
    """With no room for planets' names, each nation is named at its greatest planet."""
    for nation in sorted(view.nations.values(), key=lambda nation: -len(nation.planets)):
        if shown := [view.planets[name] for name in nation.planets if name in layout.places]:
            capital = layout.places[max(shown, key=lambda planet: planet.skydock).name]
            style = Style(layout.sized(80, 22), side_of(view, nation.name).light, True, theme.NIGHT)
            name = style.shortened(nation.name, 7 * style.size)
            size = Size(style.width(name), style.size)
            if box := placer.beside(capital, layout.planet_radius, size, reach=style.size):
                canvas.text(box.centre, name, style, Align.CENTRE)


def _subtitle(view: View) -> str:
    if view.result:
        return view.result.reason
    news = {
        ("battle", None): len({battle.planet for battle in view.battles}),
        ("conquest", None): len(view.conquests),
        ("new colony", "new colonies"): len(view.new_colonies),
    }
    told = ", ".join(counted(number, *noun) for noun, number in news.items() if number)
    phase = "Live battles" if view.live else _pace(view) or "Orders phase"
    when = "This turn" if view.live else "Last turn"
    parts = (view.seat and f"Private map of {view.seat}", phase, told and f"{when}: {told}")
    return " · ".join(filter(None, parts))


def _pace(view: View) -> str:
    wars = view.wars_beginning()
    if not wars:
        truce = view.options.truce
        return f"Truce until turn {truce + 1}" if view.turn <= truce else ""
    one, other, turn = wars[-1]
    return f"War from turn {turn}: {one} and {other}" + f" (+{len(wars) - 1})" * (len(wars) > 1)


def _nation_keys(view: View, layout: Layout) -> list[Key]:
    """The nations that are in the picture; the greatest of them, if they are many."""
    owned = Counter(view.planets[it].owner for system in layout.systems for it in system.planets)
    present = {
        ship.nation
        for ship in view.ships.values()
        if any(place in layout.places for place in ship.jump or [ship.at])
    }
    shown = [it for it in view.nations.values() if owned[it.name] or it.name in present]
    greatest = sorted(shown, key=lambda nation: (nation.name != view.seat, -owned[nation.name]))
    keys = [
        Key(emblem(side_of(view, nation.name), ICON_SIZE), nation.name, strong=True)
        for nation in sorted(greatest[:_MOST_IN_LEGEND], key=lambda nation: nation.index)
    ]
    if len(shown) > len(keys):
        keys.append(Key(None, f"and {len(shown) - len(keys)} more"))
    return keys


def _symbol_keys(view: View, layout: Layout, planets: Sequence[Planet]) -> Iterator[Key]:
    """Only the symbols that the picture uses."""
    here = {planet.name for planet in planets}
    if layout.detailed:
        yield Key(symbols.skydock(16, 2), "Metals/Volatiles ×Skydock")
        yield Key(symbols.gate(18), "Gate")
        yield Key(symbols.fleet(_ANYONE, 2, 34, True), "Ships in orbit")
        yield Key(symbols.fleet(_ANYONE, 2, 34, False), "At a Gate or in transit")
        if any(ship.defense and ship.at in here for ship in view.ships.values()):
            yield Key(symbols.defenses(_ANYONE, 1, 36), "Defenses")
        if here.intersection(view.new_colonies):
            yield Key(symbols.colony(40), "New colony")
        if any(conquest.planet in here for conquest in view.conquests):
            yield Key(fate_icon(Fate.CAPTURED, 36), "Conquered")
    else:
        yield Key(world(14, None), "Unclaimed planet")


def _war_keys(
    view: View, planets: Sequence[Planet], territory: Territory, traffic: Traffic
) -> Iterator[Key]:
    """Likewise for movement and fighting."""
    here = {planet.name for planet in planets}
    if traffic.moved:
        yield Key(symbols.arrow(dotted=False), "Moved")
    if traffic.plans:
        yield Key(symbols.arrow(dotted=True), "Planned (T: turn of arrival)")
    if territory.fronts:
        yield Key(symbols.front(), "Front")
    if territory.contested:
        yield Key(symbols.contested(), "Contested")
    if any(battle.planet in here for battle in view.battles):
        yield Key(symbols.battle(10), "Battle")
    if any(planet.besieged for planet in planets):
        yield Key(symbols.siege(12), "Siege")


def sentences(view: View, layout: Layout, title: str) -> Iterator[str]:
    """For the alt text: the news first, then who holds what."""
    planets = [view.planets[name] for system in layout.systems for name in system.planets]
    here = {planet.name for planet in planets}
    extent = f"{counted(len(layout.systems), 'system')} and {counted(len(planets), 'planet')}"
    yield f"{title}: a star map of {extent}, turn {view.turn}."
    yield view.result.reason if view.result else ""
    if fought := [*dict.fromkeys(it.planet for it in view.battles if it.planet in here)]:
        yield f"Battle at {some(fought, _MOST_NAMED)}."
    if taken := [f"{it.planet} fell to {it.winner}" for it in view.conquests if it.planet in here]:
        yield f"{some(taken, _MOST_NAMED)}."
    if not view.result and (pace := _pace(view)):
        yield f"{pace}."
    if besieged := [_besieged(planet) for planet in planets if planet.besieged]:
        yield f"Under siege: {some(besieged, _MOST_NAMED)}."
    territory = Territory(view, layout)
    if territory.contested:
        yield f"Contested: {some(territory.contested, _MOST_NAMED)}."
    if territory.fronts:
        yield f"Fronts: {some(['–'.join(lane) for lane in territory.fronts], most=3)}."
    for nation in sorted(view.nations.values(), key=lambda nation: -len(nation.planets)):
        held = [planet for planet in nation.planets if planet in here]
        ships = sum(view.ships[ship].at in layout.places for ship in nation.ships)
        if held or ships:
            worlds = some(held, _MOST_NAMED) if held else "no planet"
            yield f"{nation.name}: {worlds}; {counted(ships, 'ship')}."
    yield f"{counted(sum(planet.owner is None for planet in planets), 'planet')} unclaimed."


def _besieged(planet: Planet) -> str:
    return f"{planet.name} (falls on turn {planet.falls_on})" if planet.falls_on else planet.name
