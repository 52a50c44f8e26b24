/** Finds what is too new in a style sheet, and has neither a test nor a fallback. */
import { generate, parse } from "css-tree";
import { isAllowed } from "./allowed.js";
import { newAtRule, newFeatures, PARSING } from "./styleFeatures.js";

// One test stands for the three, since they came together.
const kin = (feature) => feature.replace(/properties\.(rotate|scale)$/, "properties.translate");

/** Each rule, with what `@supports` around it has found present or absent, and its keyframes. */
function* rulesIn(block, around = { present: false, absent: [], keyframes: undefined }) {
  for (const node of block.children) {
    yield { node, ...around };
    if (node.type !== "Atrule" || !node.block) continue;
    const inner = { ...around };
    if (node.name === "keyframes") inner.keyframes = generate(node.prelude);
    if (node.name === "supports") {
      const tested = newFeatures(node.prelude);
      if (generate(node.prelude).startsWith("not")) inner.absent = [...around.absent, ...tested];
      else inner.present ||= tested.length > 0;
    }
    yield* rulesIn(node.block, inner);
  }
}

const placesOf = ({ node, keyframes }) =>
  keyframes ? [keyframes] : node.prelude.children.toArray().map((one) => generate(one));

/** Pairs of a feature and where it is used. */
export function* checkStyles(text) {
  const all = [...rulesIn(parse(text, PARSING))].filter(({ present }) => !present);
  const rules = all.filter(({ node }) => node.type === "Rule");
  const fallbacks = new Set(
    rules.flatMap((rule) =>
      rule.absent.flatMap((feature) => placesOf(rule).map((place) => `${kin(feature)} ${place}`)),
    ),
  );
  for (const { node } of all.filter(({ node }) => node.type === "Atrule")) {
    const condition = node.name === "media" ? newFeatures(node.prelude) : [];
    for (const feature of [...newAtRule(node), ...condition]) yield [feature, `@${node.name}`];
  }
  for (const rule of rules) {
    const { prelude, block } = rule.node;
    const selectors = prelude.children.toArray().map((one) => newFeatures(one));
    for (const feature of selectors.flat()) {
      // One unknown selector takes the others of its list with it.
      const alone = selectors.every((features) => features.includes(feature));
      const where = generate(prelude);
      yield isAllowed(feature) && !alone ? [`${feature} in a list`, where] : [feature, where];
    }
    for (const declaration of block.children) {
      // An unknown property's value does not matter.
      const features = newFeatures(declaration, rule.node);
      const property = features.find((one) => one === `css.properties.${declaration.property}`);
      for (const feature of property ? [property] : features) {
        const bare = placesOf(rule).find((place) => !fallbacks.has(`${kin(feature)} ${place}`));
        if (bare) yield [feature, bare];
      }
    }
  }
}
