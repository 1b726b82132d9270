// Holds a page's scripts, with all that they import, and its styles to the oldest browsers that
// must run it, by MDN's tables. `npm run lint` runs this.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const STATIC = "firmware/dicetable/web/static";
/** Chromium 79 is in televisions sold until 2023. It parses ES2019 and nothing later. */
const TELEVISIONS = { syntax: 2019, browsers: { chrome: 79, safari_ios: 15 } };
/** js/start.js tells anything older that it is too old. */
const PHONES = { syntax: 2022, browsers: { chrome: 108, firefox: 125, safari_ios: 15.6 } };
const PAGES = [
  { page: "tv.html", ...TELEVISIONS },
  { page: "phone.html", main: "js/phone/main.js", ...PHONES },
  { page: "table.html", main: "js/table/main.js", ...PHONES },
];
/** The page offers these only where the browser says that it has them. */
const OPTIONAL = ["requestFullscreen", "exitFullscreen", "vibrate"];
/** Nothing is lost where a browser ignores these. */
const FINISH = /^(-webkit-.*|cursor|resize|overscroll-behavior|user-select)$/;
/** MDN files these units under the names of their groups. */
const UNITS = {
  viewport_percentage_units_dynamic: /^[dsl]v(h|w|i|b|min|max)$/,
  container_query_length_units: /^cq(w|h|i|b|min|max)$/,
  rlh: /^r?lh$/,
  vb: /^v[ib]$/,
};
/** A route serves this, from the styles of the exported page. */
const NOT_STATIC = ["charts.css"];

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");
const globals = { ...tables.api.Window, ...tables.api, ...tables.javascript.builtins };
const interfaces = [tables.api, tables.javascript.builtins, globals.Intl].flatMap(Object.values);

/** Whether one of the browsers lacks the feature. What MDN does not list passes. */
function isLacking(feature, browsers) {
  const support = feature?.__compat?.support;
  return Object.entries(support ? browsers : {}).some(([browser, version]) =>
    [support[browser]].flat().every((one) => {
      const added = Number.parseFloat(String(one.version_added).replace("≤", ""));
      const plain = !one.prefix && !one.flags && !one.alternative_name;
      return !(plain && added <= version && !(Number.parseFloat(one.version_removed) <= version));
    }),
  );
}

function* scriptFaults(file, { syntax, browsers }, seen) {
  if (seen.has(file)) return;
  seen.add(file);
  const [faults, imports] = [[], []];
  const report = (node, what) => faults.push(`${file}:${node.loc.start.line}: ${what}`);
  let tree;
  try {
    const options = { ecmaVersion: syntax, sourceType: "module", locations: true };
    tree = parse(readFileSync(file, "utf8"), options);
  } catch (error) {
    yield `${file}: this is not ES${syntax}: ${error.message}`;
    return;
  }
  full(tree, (node) => {
    if (node.source?.value) imports.push(join(dirname(file), node.source.value));
    if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) report(node, "a look-behind");
    if (node.type === "MemberExpression" && Object.hasOwn(globals, node.object.name)) {
      const [owner, name] = [globals[node.object.name], node.property.name];
      if (isLacking(owner[`${name}_static`] ?? owner[name], browsers))
        report(node, `${node.object.name}.${name}`);
    }
    if (node.type === "CallExpression" || node.type === "NewExpression") {
      const { name, property } = node.callee;
      if (Object.hasOwn(globals, name) && isLacking(globals[name], browsers)) report(node, name);
      // The object's type is unknown, so a method fails if no old object has one of that name.
      const methods = interfaces
        .flatMap((one) => [one[property?.name], one[`${property?.name}_static`]])
        .filter((one) => one?.__compat && !OPTIONAL.includes(property.name));
      if (methods.length && methods.every((one) => isLacking(one, browsers)))
        report(node, `.${property.name}()`);
    }
  });
  yield* faults;
  for (const other of imports) yield* scriptFaults(other, { syntax, browsers }, seen);
}

function styleFaults(file, { browsers }) {
  const faults = [];
  const { properties, selectors, types } = tables.css;
  const lacks = (...features) => features.some((one) => isLacking(one, browsers));
  const report = (node, what) => faults.push(`${file}:${node.loc.start.line}: ${what}`);
  const options = { positions: true, parseCustomProperty: true };
  css.walk(css.parse(readFileSync(file, "utf8"), options), function (node) {
    const { type, name, property } = node;
    if (type === "Declaration" && FINISH.test(property)) return css.walk.skip;
    if (type === "Declaration" && lacks(properties[property])) report(node, property);
    if (type === "Identifier" && lacks(properties[this.declaration?.property]?.[name]))
      report(node, name);
    const group = Object.keys(UNITS).find((one) => UNITS[one].test(node.unit));
    if (type === "Dimension" && lacks(types.length[group])) report(node, node.unit);
    if (type === "Function" && lacks(types[name], types.color[name], types.gradient[name]))
      report(node, `${name}()`);
    if (type.startsWith("Pseudo") && lacks(selectors[name])) report(node, `:${name}`);
    if (type === "Atrule" && lacks(tables.css["at-rules"][name])) report(node, `@${name}`);
    if (["NestingSelector", "FeatureRange", "Raw"].includes(type)) report(node, "newer syntax");
    if (type === "Block" && lacks(properties.gap.flex_context)) {
      const text = css.generate(node);
      if (/[{;](row-|column-)?gap:/.test(text) && !/display:(inline-)?grid/.test(text))
        report(node, "a gap outside a grid");
    }
  });
  return faults;
}

const faults = PAGES.flatMap((target) => {
  const html = readFileSync(join(STATIC, target.page), "utf8");
  const linked = [...html.matchAll(/"\/static\/([^"]+\.(?:js|css))"/g)].map(([, name]) => name);
  const files = linked.filter((name) => !NOT_STATIC.includes(name)).concat(target.main ?? []);
  return files.flatMap((name) =>
    name.endsWith(".js")
      ? [...scriptFaults(join(STATIC, name), target, new Set())]
      : styleFaults(join(STATIC, name), target),
  );
});
for (const fault of faults) console.error(`Too new for the page's oldest browser: ${fault}`);
process.exitCode = faults.length ? 1 : 0;
