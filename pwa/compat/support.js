/** Questions to MDN's browser-compat-data. A feature is its path there, as in "api.Window.open". */
import { createRequire } from "node:module";
import { FLOOR } from "./floor.js";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const entryOf = (feature) => feature.split(".").reduce((node, key) => node?.[key], data);

export const childrenOf = (feature) =>
  Object.keys(entryOf(feature) ?? {}).filter((key) => key !== "__compat");

/** Which of the oldest browsers lack it. None, for a feature that the data does not know. */
export function lacking(feature, prefix = undefined) {
  const support = entryOf(feature)?.__compat?.support;
  const has = (name, version) =>
    [support[name] ?? []].flat().some((way) => {
      const usual = !way.flags && !way.alternative_name && (!way.prefix || way.prefix === prefix);
      const removed = way.version_removed && release(way.version_removed) <= version;
      return usual && release(way.version_added) <= version && !removed;
    });
  return Object.entries(support ? FLOOR : {})
    .filter(([name, version]) => !has(name, version))
    .map(([name, version]) => `${name} ${version}`);
}

export const tooNew = (feature, prefix) => lacking(feature, prefix).length > 0;

const release = (version) => Number.parseFloat(String(version).replace("≤", ""));

/** Every interface and built-in object, by its name in JavaScript. */
export const OWNERS = new Map(
  ["api", "javascript.builtins", "javascript.builtins.Intl"].flatMap((group) =>
    childrenOf(group).map((name) => [name, `${group}.${name}`]),
  ),
);

/** The feature for a member, of an instance if there is one by that name, else static. */
export function memberOf(owner, name) {
  const path = OWNERS.get(owner);
  return [`${path}.${name}`, `${path}.${name}_static`].find(entryOf);
}
