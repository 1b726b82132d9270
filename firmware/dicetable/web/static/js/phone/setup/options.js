// The house rules to choose from.

/** @import { Option } from "../../wire.js" */

import { fill, h, select, toggle } from "../../common/dom.js";
import { capital } from "../../common/words.js";
import { prose, ruleFor } from "../play/rules.js";

const OTHER = "other";

/**
 * @param {Option[]} options
 * @param {string[]} rules Those that are on to begin with.
 * @param {(rules: string[]) => void} change
 */
export function drawOptions(options, rules, change) {
  /** @param {Option} option */
  const row = (option) =>
    optionRow(option, ruleFor(option, rules), (rule) => {
      rules = rules.filter((other) => !ruleFor(option, [other])).concat(rule ?? []);
      change(rules);
    });
  const rare = options.filter((option) => option.rare);
  const open = rare.some((option) => ruleFor(option, rules));
  return [
    options.filter((option) => !option.rare).map(row),
    rare.length > 0 && h("details.more", { open }, h("summary", "More"), rare.map(row)),
  ];
}

/**
 * A switch for an option, with its settings once it is on.
 * @param {Option} option
 * @param {string | undefined} first
 * @param {(rule?: string) => void} change
 */
function optionRow(option, first, change) {
  const settings = h(".row.joined");
  /** @param {string} [rule] */
  const draw = (rule) =>
    fill(settings, rule && option.settings.length > 1 && chooser(option, rule, change));
  const onOff = toggle(option.title, Boolean(first), (on) => {
    const rule = on ? option.settings[0] : undefined;
    change(rule);
    draw(rule);
  });
  draw(first);
  return h(
    ".option",
    onOff,
    h("details", h("summary", option.short), prose(option.full)),
    settings,
  );
}

/** @param {Option} option @param {string} rule @param {(rule: string) => void} change */
function chooser(option, rule, change) {
  /** @param {string} setting */
  const valueIn = (setting) => setting.slice(option.name.length + 1);
  const usual = option.settings.includes(rule);
  const typed = () => change(`${option.name}=${own.value.trim()}`);
  const own = h("input", {
    "aria-label": `${option.title}: your own value`,
    value: valueIn(rule),
    hidden: usual,
  });
  own.addEventListener("input", typed);
  const choices = option.settings.map((setting) => [setting, capital(valueIn(setting) || "usual")]);
  /** @param {string} setting */
  const choose = (setting) => {
    own.hidden = setting !== OTHER;
    if (setting === OTHER) typed();
    else change(setting);
  };
  const label = { "aria-label": `${option.title} setting` };
  return [select([...choices, [OTHER, "Other…"]], usual ? rule : OTHER, choose, label), own];
}
