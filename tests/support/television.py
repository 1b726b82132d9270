"""Playing whole games before a television, and checking that what it shows can be read."""

from dicetable.games.values import THROW
from support.evenings import fair_move

FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
HD = {"viewport": {"width": 1280, "height": 720}}

_MISFITS = """() => {
  const stage = document.getElementById("stage").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(
    ".plate, .middle > *, .hands li, .side, .contest > .ribbon, .list li, .award, .film, .lights"
  )].map((one) => [one, one.getBoundingClientRect()]);
  const meet = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const misplaced = boxes.filter(([one, box]) =>
    box.left < stage.left || box.right > stage.right || box.top < stage.top
    || box.bottom > stage.bottom || boxes.some(([other, its]) => other !== one && meet(box, its)));
  const cut = [...document.querySelectorAll(".fit")].filter(({ firstElementChild: text }) =>
    text.offsetHeight > text.parentNode.clientHeight
    || text.scrollWidth > text.clientWidth);
  return [...misplaced.map(([one]) => one), ...cut].map((one) => one.textContent);
}"""


def misfits(page):
    """The text of whatever overlaps something else, leaves the screen, or is cut short."""
    return page.evaluate(_MISFITS)


def game_at(box):
    return box.table.snapshot.view.game


def typed(move, game):
    """A move of `fair_move`, as it is typed."""
    if move.verb == THROW:
        return " ".join(move.faces)
    seat = [] if move.seat is None else [game.setup.players[move.seat]]
    return " ".join([move.verb, *map(str, move.numbers), *move.faces, *seat])


def play_until(box, rng, reached):
    while not (reached(game := game_at(box)) or game.result):
        box.moves(typed(fair_move(game, rng), game))


def film_throw(box, faces):
    """Throws these faces under the virtual camera, and has them counted."""
    moves = len(box.table.snapshot.view.history)
    box.do("/api/tray/lay", faces=list(faces))
    state = box.do("/api/count")
    assert len(box.table.snapshot.view.history) > moves, state["screen"]
