// A win: the winner's name in lights, and the deciding throw again, slowly.

/** @import { Game, Move, PageState } from "../wire.js" */

import { headline, prize } from "../common/commentary.js";
import { h } from "../common/element.js";
import { counted } from "../common/words.js";
import { confetti } from "./effects.js";
import { get, pictureAddress } from "./link.js";
import { joinCode } from "./lobby.js";
import { sounds } from "./sounds.js";
import { CROWN, fill, fitted, isCalm, medal, region, timers } from "./stage.js";
import { smallDice, thrownDice } from "./throw.js";

const SLOWER = 4;
const HOLD_MS = 2500;
const SHOWINGS = 3;

/** @param {boolean} live Whether the room has just seen it happen. */
export function winScene(live) {
  const words = h(".words");
  const film = h("figure.film", { hidden: true });
  const code = joinCode("Join the next game");
  const review = region(".review", (/** @type {string[]} */ lines) =>
    lines.map((line) => fitted("p", line)),
  );
  const element = h("section.win", h(".rays"), film, h(".lights", words, review), code);
  const clock = timers();
  /** @type {string[]} */
  let addresses = [];
  let told = "";

  /** @param {PageState} state */
  function show(state) {
    const game = /** @type {Game} */ (state.game);
    const move = decidingThrow(state, game);
    const telling = JSON.stringify([game.result, game.seats, move]);
    code.show(state.guests.stamp);
    if (told === telling) return;
    if (!told && live) sounds.play("win");
    if (!told && live && game.result && game.result.winners.length) confetti();
    told = telling;
    const draw = () => fill(words, drawWords(state, game, move));
    draw();
    if (move && move.picture) replay(move).then((shown) => shown && draw());
    if (game.antes) get("/api/review").then((graded) => review.show(graded ? graded.lines : []));
  }

  /** Says whether there is a picture to show. @param {Move} move */
  async function replay({ id }) {
    const answer = await get("/api/show/replay", { entry: String(id) });
    stop();
    if (!answer || !element.isConnected) return false;
    const frames = isCalm() ? answer.frames.slice(-1) : answer.frames;
    addresses = frames.map(({ jpeg }) => pictureAddress(jpeg));
    const pictures = addresses.map((src) => h("img", { src, alt: "" }));
    const moving = frames.length > 1;
    fill(film, pictures, h("figcaption", moving ? "Slow motion" : "The deciding throw"));
    film.hidden = false;
    // A long pause in the film is cut short.
    const gaps = frames.map(({ seconds }, n) => (n ? seconds - frames[n - 1].seconds : 0));
    const starts = gaps.map((_, n) =>
      gaps.slice(0, n + 1).reduce((at, gap) => at + Math.min(gap, 0.2), 0),
    );
    const length = 1000 * SLOWER * starts[starts.length - 1] + HOLD_MS;
    for (let showing = 0; showing < (moving ? SHOWINGS : 1); showing += 1)
      for (const [n, start] of starts.entries())
        clock.after(showing * length + 1000 * SLOWER * start, () => {
          for (const [at, picture] of pictures.entries()) picture.classList.toggle("on", at <= n);
        });
    return true;
  }

  function stop() {
    clock.cancel();
    for (const address of addresses.splice(0)) URL.revokeObjectURL(address);
    film.hidden = true;
  }
  return { element, show, stop };
}

/** The hand that won the last round, if it also won the game. @param {Game} game */
function winningHand({ last_round: round, result, secret }) {
  if (!round || !result || secret || result.winners.length !== 1) return null;
  return round.hands.find(({ seat }) => seat === round.marked && seat === result.winners[0]);
}

/** In a game of hands it is the winner's last throw, if that is recent. @param {PageState} state @param {Game} game */
function decidingThrow({ recent }, game) {
  const [latest, hand] = [[...recent].reverse(), winningHand(game)];
  if (!game.antes) return latest.length && latest[0].faces.length ? latest[0] : null;
  return (hand && latest.find(({ seat, faces }) => faces.length && seat === hand.seat)) || null;
}

/** @param {PageState} state @param {Game} game @param {Move | null} move */
function drawWords({ recent }, game, move) {
  const { name, detail } = headline(game, false);
  const { chips, figure, worth } = prize(game);
  const inWords = game.cash_format ? figure : counted(chips, "chips");
  const winners = game.result ? game.result.winners : [];
  const [last, hand] = [recent[recent.length - 1], winningHand(game)];
  const pot = game.result && game.result.pot && !game.antes ? inWords : "";
  const won = winners.length === 1 ? worth || pot : "";
  return [
    winners.length > 0 && medal(CROWN),
    fitted("h1", name),
    fitted("h2", `${detail} ${won}`),
    move && h(".deciding", fitted("h3", `${move.who} threw`), thrownDice(move, game.meanings)),
    !move && hand && h(".deciding", fitted("h3", hand.name), smallDice(hand.faces)),
    last && fitted("p.said", [...last.handovers, ...last.news].join(" · ")),
  ];
}
