// Putting the box on a Wi-Fi network, or back on its own.

/** @import { Wifi, WifiChange } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { button, h, part } from "../../common/dom.js";
import { connections } from "../../common/live.js";
import { loader } from "../../common/loader.js";
import { confirm, sheet } from "../../common/notices.js";
import { sentence } from "../../common/words.js";

const RESCAN = "then hold OK on the box, choose Phone and scan its new code";

export function wifiCard() {
  const element = part("section.card", drawWifi);
  const { refresh } = loader(element, async () => element.show(await get("/api/wifi")));
  // A change of network, or a failed one, shows as a new connection.
  return { element, show: () => refresh(connections()) };
}

/** @param {Wifi} wifi */
function drawWifi({ available, current, hotspot, joining, problem }) {
  if (!available) return null;
  const where = hotspot
    ? "The box is making its own Wi-Fi."
    : current
      ? `The box is on ${current}.`
      : "The box is on no Wi-Fi.";
  return [
    h("h2", "Wi-Fi"),
    h("p.quiet", joining ? `The box is joining ${joining}…` : where),
    problem && h("p.warning", sentence(problem)),
    h(
      ".answers.wide",
      button("Join a network", chooseNetwork),
      !hotspot && button("Use its own Wi-Fi", useOwn),
    ),
  ];
}

/** The pages are plain HTTP, so they never take a password. */
function chooseNetwork() {
  const list = h(".stack");
  const { warning, refresh } = loader(list, async () => {
    const open = (await get("/api/wifi")).networks.filter(({ secured }) => !secured);
    const heading = open.length ? [h("p.quiet", "These need no password:")] : [];
    list.replaceChildren(...heading, ...open.map(({ name }) => button(name, () => join(name))));
  });
  const steps = [
    "On the box, hold OK and choose Phone, Join a Wi-Fi, Show it a code.",
    "On a phone that knows the network, show it as a QR code. On Android that is Share, in the " +
      "network’s settings. On an iPhone it is under Wi-Fi, in the Passwords app.",
    "Lay that phone in the tray.",
  ];
  const dialog = sheet("Join a network", () => [
    h("p", "The box reads the password with its camera, so that nobody can overhear it."),
    h(
      ".stack",
      steps.map((step, place) => h("p", `${place + 1}. ${step}`)),
    ),
    h("p.quiet", "With no code, choose Spell the password on the box."),
    warning,
    list,
  ]);
  refresh();

  /** @param {string} name */
  function join(name) {
    dialog.close();
    const why = `This phone will be cut off. Join the same network, ${RESCAN}.`;
    confirm(`Join ${name}?`, why, "Join", () => post("/api/wifi", { name }, null).then(tellMoving));
  }
}

function useOwn() {
  const why = "Every phone will be cut off. To get back, hold OK on the box and choose Phone.";
  confirm("Use the box’s own Wi-Fi?", why, "Use its own", () =>
    post("/api/wifi/hotspot", {}, null).then(tellMoving),
  );
}

/**
 * This outlasts the connection, so it can be read while changing networks.
 * @param {WifiChange} change
 */
function tellMoving({ joining }) {
  const steps = h("p", `The box is moving to ${joining}. Put this phone on that Wi-Fi, ${RESCAN}.`);
  sheet("Changing Wi-Fi", () => steps);
}
