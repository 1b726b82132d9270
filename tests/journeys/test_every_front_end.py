"""One evening with every verb, played on the panel, over the routes and in the terminal."""

import http.client
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from click.testing import CliRunner

from dicetable.app.wiring import virtual_table
from dicetable.cli import main
from dicetable.games import GAMES
from dicetable.referee.typed_moves import TYPED_VERBS
from dicetable.reports.archive import Archive
from dicetable.web.keys import Keys
from dicetable.web.server import WebServer
from support.party import Party


@dataclass(frozen=True)
class Step:
    typed: str | tuple[str, ...]
    """A line for `play`, or the arguments with which it starts a game."""
    pressed: Callable[[Party], object]
    route: str = "move"
    body: dict | None = None
    """Without one, `typed` goes to /api/move."""


def confirm(party):
    while not any("Yes" in line for line in party.screen):
        party.press("ok")  # Reads on.
    party.choose("Yes")


def turn_dial(party, to):
    while to not in party.screen:
        party.press("right")
    party.press("ok")


def set_faces(party, faces):
    for place, face in enumerate(faces.split()):
        while party.screen[1].split()[place] != face:
            party.press("right")
        party.press("ok")


def chosen(typed, *labels, then=lambda party: None, route="move", **body):
    def pressed(party):
        party.menu(*labels)
        then(party)

    return Step(typed, pressed, route, body if route != "move" else None)


def added(name):
    spell = lambda party: party.spell(name)  # noqa: E731
    return chosen(f"add {name}", "Players", "+ Newcomer", then=spell, route="people/add", name=name)


def thrown(faces):
    return chosen(faces, "Enter a throw", then=lambda party: party.enter(faces))


def rolled(faces):
    return chosen(faces, "Enter a throw", then=lambda party: set_faces(party, faces))


def started(game, players, dice, rules, set_up):
    def pressed(party):
        party.menu("New game", GAMES[game].about.title)
        set_up(party)
        party.choose("First", players[0], "Start", "On the tab")

    flags = (
        "--players",
        ",".join(players),
        "--first",
        players[0],
        "--dice",
        dice,
        "--stake",
        "0.25",
    )
    body = {"players": players, "first": players[0], "dice": dice, "rules": rules, "stake": "0.25"}
    typed = (game, *flags, *(f"--rule={rule}" for rule in rules))
    return Step(typed, pressed, "game", {"game": game, **body})


def stake(party):
    party.choose("Stake")
    turn_dial(party, "£0.25")


def set_up_lcr(party):
    party.choose("Rules", "Rebuy", "Wild", "Steal only", "More", "Two", "Done", "Done")
    stake(party)


def set_up_with(dice, *rules):
    def set_up(party):
        party.choose(dice)
        if rules:
            party.choose("Rules", *rules, "Done")
        stake(party)

    return set_up


def set_up_elimination(party):
    party.choose("Players", "Cy", "Done")
    party.choose(
        "Rules", "Rounds", "Usual", "Showdown", "Elimination", "More", "Consolation", "Done", "Done"
    )


def fix_table(party):
    party.choose("Bob")
    party.press("left", "ok")
    party.choose("Pot")
    party.press("right", "ok")
    party.choose("Turn", "Ann", "Save")


def swap_seats(party):
    party.press("ok", "right", "ok")
    party.choose("Done")


def name_holders(party):
    party.choose("Ed")
    party.press("right", "ok")
    party.choose("Ann")
    party.press("ok")
    party.choose("Done")


def set_date(party):
    for label in ("2099", "Dec", "31"):
        turn_dial(party, label)


def play_again(party):
    party.hold("back")
    party.press("ok")
    party.choose("LCR")


def undo(party):
    party.hold("back")
    party.press("back")


EVENING = [
    chosen("currency GBP", "Set-up", "Currency", "Pound", route="currency", currency="GBP"),
    *map(added, ("Di", "Ed", "Eddie")),
    chosen("forget Di", "Players", "Di", "Take off", then=confirm, route="people/forget", id=4),
    started("lcr", ["Ann", "Bob", "Cy"], "lcr", ["rebuy", "wild", "two-pot"], set_up_lcr),
    thrown("C C C"),
    chosen("rebuy Ann", "Rebuy", then=lambda party: party.view.question and party.choose("Ann")),
    thrown("wild dot dot"),
    chosen("steal Cy", "Steal", "Cy"),
    thrown("L dot"),
    Step("undo", undo, "undo", {}),
    thrown("R dot"),
    chosen(
        "correct 5 C dot",
        "History",
        "Cy",
        then=lambda party: set_faces(party, "C dot"),
        route="correct",
        entry=15,
        faces=["C", "dot"],
    ),
    chosen("pause", "Pause", route="pause", on=True),
    chosen("resume", "Play on", route="pause", on=False),
    chosen(
        "fix Ann 3 3 1 pot 5",
        "Catch up",
        "Fix table",
        then=fix_table,
        route="fix",
        turn=0,
        chips=[3, 3, 1],
        pot=5,
    ),
    chosen("join Ed", "Latecomer", "Ed", "Right of Ann", route="join", name="Ed"),
    chosen("last", "Last"),
    chosen("cash out Cy", "Cash out", "Cy", then=confirm, route="cash-out", name="Cy"),
    thrown("C C C"),
    thrown("C C C"),
    Step("again", play_again),
    chosen("seats Bob, Ann, Ed", "Change seats", then=swap_seats, route="seats", order=[1, 0, 2]),
    chosen("seats Ann, Bob, Ed", "Change seats", then=swap_seats, route="seats", order=[0, 1, 2]),
    chosen(
        "holding Ed 2, Ann",
        "Catch up",
        "Who still",
        then=name_holders,
        route="holding",
        holders=[[2, 2], [0, 1]],
    ),
    chosen("won Ed 1", "Catch up", "Who won", "Ed", "1"),
    chosen("winner Ann game 2", "Wrong winner", "2.", "Ann", route="winner", id=1, game=2),
    Step("again", play_again),
    chosen("winner Ann game 1", "Wrong winner", "1.", "Ann", route="winner", id=1, game=1),
    chosen("abandon", "Abandon", then=confirm),
    chosen(
        "merge Ed into Eddie",
        "Players",
        "Ed",
        "Merge",
        "Eddie",
        then=confirm,
        route="people/merge",
        id=5,
        into=6,
    ),
    started(
        "poker",
        ["Ann", "Bob", "Eddie"],
        "poker",
        ["rounds=1"],
        set_up_with("Poker dice", "Rounds", "1"),
    ),
    *(
        step
        for faces in ("9 9 9 J Q", "K K K J Q", "9 10 J Q A")
        for step in (rolled(faces), chosen("stand", "Stand"))
    ),
    started(
        "poker",
        ["Ann", "Bob", "Eddie", "Cy"],
        "poker",
        ["showdown", "elimination", "consolation"],
        set_up_elimination,
    ),
    *map(rolled, [f"{face} {face} {face} 9 9" for face in "AKQJAKQ"]),
    chosen("skip", "Skip"),
    chosen("leave Bob", "Leave", "Bob"),
    started(
        "liar", ["Ann", "Bob", "Eddie", "Cy"], "pips", ["spot-on"], set_up_with("Pip dice", "Spot")
    ),
    chosen("bid 3 3", "Bid", "3", "3"),
    chosen("call Bob", "Call", "Bob"),
    chosen("count 4", "Count", "4"),
    chosen("bid 3 3", "Bid", "3", "3"),
    chosen("exact Eddie", "Spot on", "Eddie"),
    chosen("count 3", "Count", "3"),
    chosen("lost Ann", "Who lost", "Ann"),
    chosen(
        "rename Bob to Rob",
        "Players",
        "Bob",
        "Rename",
        then=lambda party: party.spell("Rob"),
        route="people/rename",
        id=2,
        name="Rob",
    ),
    chosen("banker Ann", "Tally", "Banker", "Ann", route="banker", id=1),
    chosen(
        "date 2099-12-31", "Tally", "Date", then=set_date, route="night/date", date="2099-12-31"
    ),
    chosen("end", "End the night", then=confirm),
    chosen("reopen", "Reopen", route="night/reopen"),
    chosen("won Ann", "Catch up", "Who won", "Ann"),
    chosen(
        "Cy pays for Rob",
        "Tally",
        "Households",
        "Rob",
        "Cy",
        route="household",
        members=[2],
        payer=3,
    ),
    chosen(
        "Rob pays alone",
        "Tally",
        "Households",
        "Rob",
        "Pays alone",
        route="household",
        members=[2],
        payer=None,
    ),
    Step("undo", undo, "undo", {}),
    chosen(
        "Eddie paid Ann",
        "Tally",
        "Tick off",
        "Eddie",
        route="night/tick",
        payer="Eddie",
        payee="Ann",
    ),
    chosen(
        "group Pub",
        "Tally",
        "Group",
        "+ New",
        then=lambda party: party.spell("Pub"),
        route="night/group",
        name="Pub",
    ),
    chosen("end", "End the night", then=confirm),
]


def on_the_panel(data):
    with Party(data) as party:
        party.panel.home()
        for step in EVENING:
            revision = party.view.revision
            step.pressed(party)
            assert party.view.revision == revision + 1, (step.typed, party.screen)


def over_the_routes(data):
    keys = Keys(data)
    with (
        virtual_table(data, keys=keys) as table,
        WebServer(table, data=data, keys=keys, host="127.0.0.1", port=0) as server,
        closing(http.client.HTTPConnection("127.0.0.1", server.port)) as phone,
    ):
        for step in EVENING:
            body = json.dumps({"move": step.typed} if step.body is None else step.body)
            phone.request(
                "POST", f"/api/{step.route}", body, {"Authorization": f"Bearer {keys.host}"}
            )
            assert json.load(phone.getresponse())["error"] is None, step.typed


def in_the_terminal(data):
    sittings = [((), [])]
    for step in EVENING:
        if isinstance(step.typed, tuple):
            sittings.append((step.typed, []))
        else:
            sittings[-1][1].append(step.typed)
    for arguments, lines in sittings:
        played = CliRunner().invoke(main, ["play", *arguments, "--data", data], "\n".join(lines))
        assert played.exit_code == 0, played.output


def journal(data):
    """Every row as stored, but for the playing time, and all that the night adds up to."""

    def untimed(fields):
        return {key: value for key, value in fields.items() if key != "seconds"}

    with closing(sqlite3.connect(data / "journal.sqlite3")) as db:
        rows = [
            (number, kind, json.loads(body, object_hook=untimed))
            for number, kind, body in db.execute("SELECT id, kind, body FROM rows")
        ]
    return rows, Archive(data).report().as_json()


def test_the_same_evening_makes_the_same_journal_on_every_front_end(tmp_path):
    for play in (on_the_panel, over_the_routes, in_the_terminal):
        data = tmp_path / play.__name__
        # The terminal opens only on a box that has been played on.
        CliRunner().invoke(
            main,
            ["play", "lcr", "--players", "Ann,Bob,Cy", "--first", "Ann", "--data", data],
            "end",
        )
        play(data)
    panel, routes, terminal = map(journal, sorted(tmp_path.iterdir()))
    for rows in zip(panel[0], routes[0], terminal[0], strict=True):
        assert rows[0] == rows[1] == rows[2]
    assert panel == routes == terminal
    rows, report = panel
    assert {kind for _, kind, _ in rows} == {
        "start",
        "move",
        "undo",
        "correct",
        "cash-out",
        "abandon",
    }
    assert (report["games"], report["banker"], report["date"]) == (5, "Ann", "2099-12-31")
    assert (report["group"], len(report["paid"]), len(report["households"])) == ("Pub", 1, 1)


def test_the_evening_uses_every_verb_of_every_game():
    typed = {step.typed.split()[0] for step in EVENING if isinstance(step.typed, str)}
    assert {verb.name for game in GAMES.values() for verb in game.about.verbs} <= typed
    assert {verb.usage.split()[0] for verb in TYPED_VERBS} - typed <= {
        "no",
        "loser",
        "noted",
        "NAME",
    }
