/** Which features a piece of CSS uses. */
import { walk } from "css-tree";
import { tooNew } from "./support.js";

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];
const TYPES = ["", ".color", ".gradient", ".image", ".basic-shape", ".easing-function"];

function featuresOfNode(node, property) {
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      // The data speaks for flex layout, where `start` is what happens anyway.
      if (node.name === "start") return [];
      return [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    case "Function":
      return TYPES.map((group) => `css.types${group}.${node.name}`).concat(
        node.children.first?.name === "from" ? `css.types.color.${node.name}.relative_syntax` : [],
      );
    case "Dimension":
      return [`css.types.length.${UNITS.find(([is]) => is.test(node.unit))?.[1] ?? node.unit}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      if (node.name.startsWith("-")) return [];
      return [`css.selectors.${node.name}`].concat(
        node.children?.first?.children?.size > 1 ? `css.selectors.${node.name}.selector_list` : [],
      );
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    default:
      return [];
  }
}

/** Those of a declaration, a selector or a condition that are too new. `rule` may add prefixes. */
export function newFeatures(piece, rule) {
  const found = new Set();
  const prefixed = (name) => rule?.block.children.some((one) => one.property === `-webkit-${name}`);
  walk(piece, function (node) {
    const property = (this.declaration ?? node).property;
    // A vendor's own property is there for that vendor alone.
    if (/^-\w/.test(property ?? "")) return;
    for (const feature of featuresOfNode(node, property)) {
      if (tooNew(feature, prefixed(property) ? "-webkit-" : undefined)) found.add(feature);
    }
  });
  return [...found];
}

export function newAtRule({ name }) {
  const feature = `css.at-rules.${name}`;
  return tooNew(feature) ? [feature] : [];
}

export const PARSING = { parseCustomProperty: true };
