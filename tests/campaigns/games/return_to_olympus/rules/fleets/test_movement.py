from tests.campaigns.games.return_to_olympus.positions import ship, table

RING = [["West", "Middle"], ["Middle", "East"], ["East", "Far"], ["Far", "West"]]


def track(game, name, turns):
    return [game.resolve().ships[name].at for _ in range(turns)]


def test_entering_an_orbit_ends_the_move_and_leaving_one_is_free():
    game = table(ship("Big", "A", "Delos", "battleship"), ship("Huge", "A", "Delos", "battleship"))
    game.give("A", "move Big to Naxos", "move Huge to Middle").resolve()
    assert [(each.at, each.route) for each in game.ships.values()] == [
        ("Naxos", None),
        ("Middle", None),
    ]


def test_jumps_span_turns():
    game = table(ship("Owl", "A", "Athens", "battlecruiser")).give("A", "move Owl to Sparta")
    assert track(game, "Owl", 4) == [None, None, "East", "Sparta"]


def test_the_shortest_route_or_the_waypoints():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Athens"), gates=RING)
    game.give("A", "move Owl to Thebes", "move lark to thebes via middle east").resolve()
    assert [each.at for each in game.ships.values()] == ["Thebes", "East"]
    assert [move.path for move in game.view().moves] == [
        ("West", "Far"),
        ("West", "Middle", "East"),
    ]


def test_a_fleet_moves_at_its_slowest_speed():
    game = table(ship("Owl", "A", "Athens"), ship("Old Iron", "A", "Athens", "battleship"))
    game.give("A", "fleet Home Guard add owl old iron", "move home guard to Delos")
    assert track(game, "Owl", 3) == [None, "Middle", "Delos"]


def test_a_jump_cannot_be_turned_back():
    game = table(ship("Big", "A", "Athens", "battleship")).give("A", "move Big to Sparta").resolve()
    game.give("A", "move Big to Athens")
    assert game.planned("A").ships["Big"].route.arrival == 5
    assert track(game, "Big", 4) == ["Middle", None, "West", "Athens"]


def test_holding_finishes_the_jump_and_stops():
    game = table(ship("Big", "A", "Athens", "battleship")).give("A", "move Big to Sparta").resolve()
    assert track(game.give("A", "hold Big"), "Big", 2) == ["Middle", "Middle"]


def test_gates_cannot_be_blocked():
    game = table(ship("Owl", "A", "Middle"), ship("Spear", "B", "West"), wars=["AB"])
    game.give("B", "move Spear to Middle").resolve()
    assert not game.view().battles


def test_a_later_move_replaces_an_earlier_one():
    game = table(ship("Owl", "A", "Athens"))
    game.give("A", "move Owl to Delos", "upgrade athens", "MOVE owl TO náxos")
    assert game.orders("A") == ["upgrade Athens", "move Owl to Naxos"]


def test_refused_moves():
    game = table(
        ship("Owl", "A", "Athens"),
        ship("Tower", "A", "Athens", defense=True),
        ship("Spear", "B", "Sparta"),
        planets={"Lost": {"system": "Beyond", "resources": "1/1"}},
    )
    assert "cannot move" in game.refusal("A", "move Tower to Delos")
    assert "cannot join" in game.refusal("A", "fleet F add Tower")
    assert "belongs to B" in game.refusal("A", "move Spear to Delos")
    assert "Did you mean Delos?" in game.refusal("A", "move Owl to Delis")
    assert "No Gates" in game.refusal("A", "move Owl to Lost")
    assert "already at" in game.refusal("A", "move Owl to Athens")
    assert game.orders("A") == []


def test_a_ship_is_in_one_fleet_and_takes_up_its_doctrine():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Athens"))
    game.give("A", "fleet One add Owl", "fleet Two add Lark", "doctrine Two pods kill")
    game.give("A", "fleet Two add Owl").resolve()
    assert {n: f.ships for n, f in game.view("A").secrets.fleets.items()} == {
        "Two": ("Lark", "Owl")
    }
    assert game.ships["Owl"].doctrine.pods == "kill"
    game.give("A", "fleet Two drop Lark")
    assert game.planned("A").secrets.fleets["Two"].ships == ("Owl",)
    assert not game.give("A", "fleet Two disband").planned("A").secrets.fleets
