/** PostCSS plugins for what Vite's own lowering leaves: selectors, and values with variables. */
import isPseudoClass from "@csstools/postcss-is-pseudo-class";
import hasPseudo from "css-has-pseudo";
import logical from "postcss-logical";
import selectorNot from "postcss-selector-not";
import parseValue from "postcss-value-parser";

const TRANSFORMS = ["translate", "rotate", "scale"];

/** By the test of a feature: what stands in for a declaration where it fails, if it needs any. */
const FALLBACKS = {
  "color: color-mix(in srgb, red, red)": ({ prop, value }) =>
    value.includes("color-mix(") && { prop, value: largerShare(value) },
  "height: 1dvh": ({ prop, value }) =>
    /\d[dsl]v[hw]/.test(value) && { prop, value: value.replace(/(\d)[dsl](v[hw])/g, "$1$2") },
  "translate: 0": ({ prop, parent }) =>
    TRANSFORMS.includes(prop) && { prop: "transform", value: asTransform(parent) },
  "overflow: clip": ({ prop, value }) =>
    prop.startsWith("overflow") && value === "clip" && { prop, value: "hidden" },
  "overflow-wrap: anywhere": ({ prop, value }) =>
    prop === "overflow-wrap" && value === "anywhere" && { prop: "word-break", value: "break-word" },
};

/** A mix of variables cannot be worked out here, so it becomes the colour that it has most of. */
function largerShare(value) {
  const parsed = parseValue(value).walk((node) => {
    if (node.value !== "color-mix") return;
    const parts = [[]];
    for (const part of node.nodes) {
      if (part.type === "div") parts.push([]);
      else if (part.type !== "space") parts.at(-1).push(parseValue.stringify(part));
    }
    const [, [first, share], [second, otherShare = "50%"]] = parts;
    const percent = share ? Number.parseFloat(share) : 100 - Number.parseFloat(otherShare);
    Object.assign(node, { type: "word", value: percent >= 50 ? first : second });
  }, true);
  return parsed.toString();
}

function asTransform(rule) {
  const declared = (name) => rule.nodes.filter(({ prop }) => prop === name);
  const steps = TRANSFORMS.flatMap(declared)
    .filter(({ value }) => value !== "none")
    .map(({ prop, value }) => {
      const parts = parseValue(value).nodes.filter(({ type }) => type !== "space");
      return `${prop}(${parts.map((part) => parseValue.stringify(part)).join(", ")})`;
    });
  return [...steps, ...declared("transform").map(({ value }) => value)].join(" ") || "none";
}

const family = ({ prop }) => prop.split("-")[0];

/** A newer browser skips the fallback, and so gets the styles exactly as they are written. */
const fallbacks = {
  postcssPlugin: "fallbacks",
  Once(root, { AtRule }) {
    const blocks = new Set();
    root.walkRules((rule) => {
      blocks.add(rule.parent.name === "keyframes" ? rule.parent : rule);
    });
    for (const block of blocks) {
      for (const [test, lower] of Object.entries(FALLBACKS)) {
        const [copy, lowered, unneeded] = [block.clone(), new Map(), []];
        copy.walkDecls((declaration) => {
          const fallback = lower(declaration);
          // A later `border-top` must still win over a lowered `border`. Keyframes go whole.
          const follows = [...lowered.keys()].some((one) => family(one) === family(declaration));
          if (fallback) lowered.set(declaration, fallback);
          else if (!follows && block.type === "rule") unneeded.push(declaration);
        });
        if (!lowered.size) continue;
        for (const [declaration, fallback] of lowered) declaration.assign(fallback);
        for (const declaration of unneeded) declaration.remove();
        block.after(new AtRule({ name: "supports", params: `not (${test})` }).append(copy));
      }
    }
  },
};

/** Before Chrome 93, flex layout took `end` for `start`. In a grid the two words mean the same. */
const flexEnd = {
  postcssPlugin: "flex-end",
  Declaration(declaration) {
    const aligns = /^(align-(items|self|content)|justify-content)$/.test(declaration.prop);
    if (aligns && declaration.value === "end") declaration.value = "flex-end";
  },
};

export const lowering = [
  fallbacks,
  flexEnd,
  logical(),
  selectorNot(),
  isPseudoClass({ onComplexSelector: "warning" }),
  // It adds a twin of each rule, for the script that `platform/polyfills/page.ts` loads.
  hasPseudo(),
];
