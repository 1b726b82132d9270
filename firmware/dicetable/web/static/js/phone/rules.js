// What the games say about themselves: help, and the options to choose from.

import { get } from "../common/api.js";
import { fill, h, select } from "../common/dom.js";
import { action, sheet } from "../common/notices.js";
import { capital } from "../common/words.js";

const OTHER = "other";

export const showRules = action(async (game) => {
  const about = (await get("/api/games")).games.find(({ name }) => name === game.name);
  const chosen = about.options[game.kind].filter((option) => ruleFor(option, game.rules));
  sheet(about.title, () => [
    paragraphs(about.full),
    chosen.map((option) => [
      h("h3", `${option.title} (${ruleFor(option, game.rules)})`),
      paragraphs(option.full),
    ]),
    h("h3", "Moves that can be typed"),
    h("p", "A throw is its faces. Besides those:"),
    h(
      "dl",
      about.verbs.map(({ usage, help }) => [h("dt", usage), h("dd", help)]),
    ),
  ]);
});

export function paragraphs(text) {
  return text.split("\n\n").map((paragraph) => h("p", paragraph));
}

export function ruleFor(option, rules) {
  return rules.find((rule) => rule.split("=")[0] === option.name);
}

/** A switch for an option, with its settings once it is on. `change` gets the rule, or null. */
export function optionRow(option, rule, change) {
  const settings = h(".row.joined");
  const toggle = (event) => {
    rule = event.target.checked ? option.settings[0] : null;
    change(rule);
    draw();
  };
  const draw = () =>
    fill(settings, rule && option.settings.length > 1 && chooser(option, rule, change));

  draw();
  return h(
    ".option",
    h(
      "label.switch",
      h("b", option.title),
      h("input", { type: "checkbox", role: "switch", checked: Boolean(rule), onchange: toggle }),
    ),
    h("details", h("summary", option.short.replaceAll("\n", " ")), paragraphs(option.full)),
    settings,
  );
}

function chooser(option, rule, change) {
  const valueOf = (setting) => setting.split("=")[1] ?? "";
  const usual = option.settings.includes(rule);
  const typed = () => change(`${option.name}=${own.value.trim()}`);
  const own = h("input", {
    "aria-label": `${option.title}: your own value`,
    value: valueOf(rule),
    hidden: usual,
    oninput: typed,
  });
  const choices = option.settings.map((setting) => [setting, capital(valueOf(setting) || "usual")]);
  const choose = (setting) => {
    own.hidden = setting !== OTHER;
    if (setting === OTHER) typed();
    else change(setting);
  };
  const label = { "aria-label": `${option.title} setting` };
  return [select([...choices, [OTHER, "Other…"]], usual ? rule : OTHER, choose, label), own];
}
