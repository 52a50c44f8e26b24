/**
 * Prints, as JSON, what makes today's Chromium act as the oldest browsers do together: a script to
 * run first in each page, and each style sheet among the arguments, less what they would drop.
 */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { generate, parse, walk } from "css-tree";
import { newAtRule, newFeatures, PARSING } from "./styleFeatures.js";
import { childrenOf, OWNERS, tooNew } from "./support.js";

function aged(css) {
  const sheet = parse(css, PARSING);
  walk(sheet, function (node, item, list) {
    if (node.type === "SupportsDeclaration" || node.type === "FeatureFunction") {
      const unknown = parse("(unknown: 0)", { context: "atrulePrelude", atrule: "supports" });
      if (newFeatures(node).length) item.data = unknown.children.first;
      return walk.skip;
    }
    if (node.type === "Atrule" && newAtRule(node).length) list.remove(item);
    if (node.type === "Rule" && newFeatures(node.prelude).length) list.remove(item);
    if (node.type === "Declaration" && this.rule && newFeatures(node, this.rule).length) {
      // With a variable in it, an unknown value is found out too late for an earlier one to hold.
      if (!generate(node.value).includes("var(") || tooNew(`css.properties.${node.property}`)) {
        list.remove(item);
      } else {
        node.value = parse("var(--unknown)", { context: "value" });
      }
    }
  });
  // Chrome 85's own mark, which Safari 15 lacks as Chrome 85 lacks Safari's.
  return `${generate(sheet)}#too-old{display:none}`;
}

/** Runs in the page. Each of `missing` is an owner and its member, or a global alone. */
function forget(missing) {
  const owner = (name) => globalThis[name] ?? Intl[name];
  const typedArray = Object.getPrototypeOf(Uint8Array);
  for (const [name, member] of missing.filter((path) => path.length === 2)) {
    const found = name === "TypedArray" ? typedArray : owner(name);
    if (name === "Window") Reflect.deleteProperty(globalThis, member);
    // The data marks a static member only on the web's own interfaces.
    const [plain, isStatic] = member.split(/(?=_static$)/);
    const holders = isStatic ? [found] : [found, found?.prototype];
    for (const holder of holders) holder && Reflect.deleteProperty(holder, plain);
  }
  for (const [name] of missing.filter((path) => path.length === 1)) {
    for (const holder of [globalThis, Intl]) Reflect.deleteProperty(holder, name);
  }
  const NEW_SELECTOR = /:(has|is|where|modal|focus-visible)\b/;
  const { supports } = CSS;
  CSS.supports = (...asked) => !NEW_SELECTOR.test(asked[0]) && supports(...asked);
  for (const { prototype } of [Document, Element]) {
    for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
      const native = prototype[name];
      if (!native) continue;
      prototype[name] = function (selector) {
        if (NEW_SELECTOR.test(selector)) throw new DOMException(selector, "SyntaxError");
        return native.call(this, selector);
      };
    }
  }
}

const missing = [...OWNERS].flatMap(([name, feature]) => [
  ...childrenOf(feature)
    .filter((member) => tooNew(`${feature}.${member}`))
    .map((member) => [name, member]),
  ...(tooNew(feature) ? [[name]] : []),
]);

const css = Object.fromEntries(
  process.argv.slice(2).map((file) => [basename(file), aged(readFileSync(file, "utf8"))]),
);
console.log(JSON.stringify({ script: `(${forget})(${JSON.stringify(missing)})`, css }));
