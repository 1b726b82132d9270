// The house rules to choose from.

/** @import { Option } from "../../wire.js" */

import { h, select, toggle } from "../../common/dom.js";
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
    optionRow(option, ruleFor(option, rules) ?? "", (rule) => {
      rules = rules.filter((other) => !ruleFor(option, [other])).concat(rule || []);
      change(rules);
    });
  const rare = options.filter((option) => option.rare);
  const open = rare.some((option) => ruleFor(option, rules));
  return h(
    "div",
    options.filter((option) => !option.rare).map(row),
    rare.length > 0 && h("details.more", { open }, h("summary", "More"), rare.map(row)),
  );
}

/**
 * A switch for an option that is only on or off, and a menu for any other.
 * @param {Option} option
 * @param {string} rule Empty while the option is left out.
 * @param {(rule: string) => void} change
 */
function optionRow(option, rule, change) {
  const [only, ...others] = option.settings;
  const control = others.length
    ? menu(option, rule, change)
    : toggle(option.title, Boolean(rule), (on) => change(on ? only : ""));
  return h(".option", control, h("details", h("summary", option.short), prose(option.full)));
}

/** @param {Option} option @param {string} rule @param {(rule: string) => void} change */
function menu({ name, title, settings, choices }, rule, change) {
  const listed = !rule || settings.includes(rule);
  const value = rule.slice(`${name}=`.length);
  const own = h("input", { "aria-label": `${title}: your own value`, value, hidden: listed });
  const typed = () => change(`${name}=${own.value.trim()}`);
  own.addEventListener("input", typed);
  const rows = choices.map((choice) => [choice.rule ?? "", choice.label]);
  const chosen = select([...rows, [OTHER, "Other…"]], listed ? rule : OTHER, (setting) => {
    own.hidden = setting !== OTHER;
    if (setting === OTHER) typed();
    else change(setting);
  });
  return [h("label.switch", h("b", title), chosen), own];
}
