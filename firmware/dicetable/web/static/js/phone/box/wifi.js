// Putting the box on a Wi-Fi network, or back on its own.

/** @import { Wifi, WifiChange } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { button, field, h, part, textInput } from "../../common/dom.js";
import { connections } from "../../common/live.js";
import { loader } from "../../common/loader.js";
import { confirm, formSheet, sheet } from "../../common/notices.js";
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

function chooseNetwork() {
  const list = h(".stack", h("p.quiet", "Looking for networks…"));
  const { warning, refresh } = loader(list, async () => {
    const { networks } = await get("/api/wifi");
    const none = networks.length ? [] : [h("p.quiet", "It sees no network. Type its name.")];
    list.replaceChildren(
      ...none,
      ...networks.map(({ name, secured }) => button(name, () => choose(name, secured))),
    );
  });
  const dialog = sheet("Join a network", () => [
    warning,
    list,
    button("Another network…", () => choose("", true)),
  ]);
  refresh();

  /** @param {string} name @param {boolean} secured */
  function choose(name, secured) {
    dialog.close();
    askPassword(name, secured);
  }
}

/** @param {string} chosen Empty for a network that is not listed. @param {boolean} secured */
function askPassword(chosen, secured) {
  const exact = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  const name = textInput({ ...exact, value: chosen });
  // Shown as it is typed: a slip costs a minute with no Wi-Fi.
  const password = textInput({ ...exact, required: Boolean(chosen) && secured });
  const warning =
    `This phone will be cut off. Join the same network, ${RESCAN}. ` +
    "If the box cannot join, it comes back here and says why.";
  const fields = [
    !chosen && field("Network name", name),
    secured && field("Password", password),
    h("p.warning", warning),
  ];
  formSheet(chosen ? `Join ${chosen}` : "Another network", fields, "Join", () =>
    post("/api/wifi", { name: name.value, password: password.value }, null).then(tellMoving),
  );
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
