// A linter: fails if the page uses what the oldest supported browsers lack, by MDN's data.
// It reads words and not a syntax tree, so it knows a method only by its name.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 103, firefox: 115 };
/** The page works without these. */
const OPTIONAL = [
  "wasDiscarded",
  "-webkit-tap-highlight-color",
  "cursor",
  "pointer",
  "default",
  "requestFullscreen",
  "exitFullscreen",
  "fullscreenElement",
];

/** Syntax that has no word of its own. */
const SYNTAX = {
  css: [
    [/\dcq[a-z]+\b/g, css.types.length.container_query_length_units],
    [/\d[dls]v[hw]\b/g, css.types.length.viewport_percentage_units_dynamic],
    [/content: [^;]* \/ /g, css.properties.content.alt_text],
    [/@media [^{]*[<>]/g, css["at-rules"].media.range_syntax],
    [/^ +&/gm, css.selectors.nesting],
  ],
  js: [
    [/\(\?<[=!]/g, javascript.regular_expressions.lookbehind_assertion],
    [/\bstatic \{/g, javascript.classes.static.initialization_blocks],
  ],
};
const OWNERS = Object.values({ ...api, ...javascript.builtins });

function isLacking(feature) {
  const has = (browser, oldest) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        ({ version_added, prefix, flags }) =>
          version_added &&
          !prefix &&
          !flags &&
          Number.parseFloat(version_added.replace("≤", "")) <= oldest,
      );
  return Boolean(feature?.__compat) && !Object.entries(OLDEST).every((browser) => has(...browser));
}

/** Each word of the text that names a feature, with all the features that it could be. */
function* uses(kind, text) {
  for (const [pattern, feature] of SYNTAX[kind]) {
    for (const [word] of text.matchAll(pattern)) yield [word, [feature]];
  }
  if (kind === "css") {
    for (const [, name, value] of text.matchAll(/([\w-]+):\s([^;{]*);/g)) {
      yield [name, [css.properties[name]]];
      for (const [word] of value.matchAll(/[a-z-]+/g)) yield [word, [css.properties[name]?.[word]]];
      for (const [, word] of value.matchAll(/([a-z-]+)\(/g))
        yield [word, [css.types[word] ?? css.types.color[word]]];
    }
    for (const [, word] of text.matchAll(/:([a-z][a-z-]+)/g)) yield [word, [css.selectors[word]]];
    for (const [, word] of text.matchAll(/@([a-z-]+)/g)) yield [word, [css["at-rules"][word]]];
    return;
  }
  for (const [, owner, name] of text.matchAll(/\b([A-Z]\w+)(?:\.(\w+)|\()/g)) {
    const known = api[owner] ?? javascript.builtins[owner];
    yield [`${owner}.${name ?? ""}`, [known?.[`${name}_static`] ?? known?.[name] ?? known]];
  }
  for (const [, name] of text.matchAll(/(?<!\b(?:words\.\w+|[A-Z]\w+))\.([a-z]\w+)\(/g))
    yield [name, OWNERS.map((owner) => owner[name])];
  for (const [, owner, name] of text.matchAll(/\b(document|navigator|window)\.(\w+)/g)) {
    yield [name, [api[owner[0].toUpperCase() + owner.slice(1)][name]]];
  }
  for (const [, name] of text.matchAll(/(?<![.\w])([a-z]\w+)\(/g))
    yield [name, [api[name] ?? api.Window[name]]];
}

function findFaults(kind, source) {
  const text = source.replace(/\/\*.*?\*\/|^ *\/\/[^\n]*|url\("[^"]*"\)/gms, "");
  const isFault = ([word, features]) => {
    const known = features.filter((feature) => feature?.__compat);
    return known.length > 0 && known.every(isLacking) && !OPTIONAL.includes(word);
  };
  return [...new Set([...uses(kind, text)].filter(isFault).map(([word]) => word))];
}

for (const [kind, sample] of [
  ["css", 'a::after { content: "x" / ""; }'],
  ["css", "@media (width < 3rem) {}"],
  ["css", "a { width: 3cqw; }"],
  ["css", "a:has(b) {}"],
  ["css", "a { rotate: 3deg; }"],
  ["css", "a { color: color-mix(in srgb, red, blue); }"],
  ["js", "AbortSignal.timeout(1)"],
  ["js", "list.toSorted()"],
  ["js", "requestIdleCallback(f)"],
]) {
  assert.equal(findFaults(kind, sample).length, 1, `the linter misses ${sample}`);
}
const files = readdirSync("page", { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
const faults = files.flatMap((file) =>
  findFaults(file.split(".").at(-1), readFileSync(`page/${file}`, "utf8")).map(
    (word) => `${file}: ${word}`,
  ),
);
assert.deepEqual(
  faults,
  [],
  `these are too new for ${JSON.stringify(OLDEST)}:\n${faults.join("\n")}`,
);
