/** Finds what is too new in a built script, libraries included. It can go only by names. */
import { parse } from "acorn";
import { base, full, simple } from "acorn-walk";
import { childrenOf, entryOf, memberOf, OWNERS, tooNew } from "./support.js";

const SINGLETONS = { document: "Document", navigator: "Navigator", crypto: "Crypto" };
const GLOBAL_OBJECTS = ["window", "self", "globalThis"];
const SYNTAX = [
  ["javascript.classes.static.initialization_blocks", ({ type }) => type === "StaticBlock"],
  ["javascript.classes.private_class_fields_in", ({ left }) => left?.type === "PrivateIdentifier"],
  [
    "javascript.regular_expressions.lookbehind_assertion",
    (node) => /\(\?<[=!]/.test(pattern(node)),
  ],
  ["javascript.builtins.RegExp.hasIndices", (node) => flags(node).includes("d")],
  ["javascript.builtins.RegExp.unicodeSets", (node) => flags(node).includes("v")],
];

// The build turns a literal that is too new into a call, which fails only later.
const argument = (node, index) => {
  const given = node.callee?.name === "RegExp" ? node.arguments[index] : undefined;
  return given?.value ?? given?.quasis?.[0].value.cooked ?? "";
};
const pattern = (node) => node.regex?.pattern ?? String(argument(node, 0));
const flags = (node) => node.regex?.flags ?? String(argument(node, 1));

/** By name: the methods of everyday objects that are too new on every object that has them. */
const NEW_METHODS = new Map();
for (const everyday of ["Array", "String", "Set", "Map"]) {
  for (const name of childrenOf(OWNERS.get(everyday))) {
    const owners = [...OWNERS.keys()].flatMap((owner) => memberOf(owner, name) ?? []);
    if (NEW_METHODS.has(name) || !owners.every((feature) => tooNew(feature))) continue;
    NEW_METHODS.set(name, memberOf(everyday, name));
  }
}

/** Chrome before 91 can crash on it: crbug.com/v8/11558. */
function spreadsInOptionalCall(node) {
  let link = node.type === "ChainExpression" && node.expression;
  for (; link; link = link.callee ?? link.object) {
    if (link.arguments?.some(({ type }) => type === "SpreadElement")) return true;
  }
  return false;
}

const globalFeature = (name) => memberOf("Window", name) ?? OWNERS.get(name);

function* featuresOf(node) {
  for (const [feature, uses] of SYNTAX) if (uses(node)) yield feature;
  // Shorter names are the minifier's.
  if (node.type === "Identifier" && node.name.length > 3) yield globalFeature(node.name);
  if (node.type === "MemberExpression" && !node.computed) {
    const [owner, name] = [node.object.name, node.property.name];
    if (GLOBAL_OBJECTS.includes(owner)) yield globalFeature(name);
    else yield memberOf(owner, `${name}_static`) ?? memberOf(SINGLETONS[owner] ?? owner, name);
  }
  if (node.type === "CallExpression" && node.callee.property && !node.callee.computed) {
    const { object, property } = node.callee;
    if (!OWNERS.has(object.name) && object.type !== "ThisExpression")
      yield NEW_METHODS.get(property.name);
  }
  // JSX has become objects by now.
  for (const { key } of node.type === "ObjectExpression" ? node.properties : []) {
    if (entryOf(`html.global_attributes.${key?.name}`)) yield `html.global_attributes.${key.name}`;
  }
}

/** Pairs of a feature and where it is used. Syntax after ES2022 throws. */
export function checkScript(text) {
  const options = { ecmaVersion: 2022, sourceType: "module" };
  const program = parse(text, options);
  const found = [];
  const excerpt = ({ start }) => text.slice(start, start + 60);
  full(program, (node) => {
    if (spreadsInOptionalCall(node)) found.push(["a spread in an optional call", excerpt(node)]);
    for (const feature of featuresOf(node)) {
      if (feature && tooNew(feature)) found.push([feature, excerpt(node)]);
    }
  });
  const outsideFunctions = { ...base, Function() {} };
  const awaits = (node) => found.push(["javascript.operators.await.top_level", excerpt(node)]);
  simple(program, { AwaitExpression: awaits }, outsideFunctions);
  return found;
}
