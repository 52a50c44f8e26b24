const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The text in parts, of which every second is one of the names, as a whole word. */
export function splitNames(text: string, names: Iterable<string>): string[] {
  const present = [...names].filter((name) => text.includes(name));
  if (!present.length) return [text];
  const anyName = present.sort((a, b) => b.length - a.length).map(literal);
  // Safari 15 has no lookbehind.
  const pattern = new RegExp(`(^|[^\\p{L}\\p{N}])(${anyName.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const parts: string[] = [];
  let done = 0;
  for (const { index, 1: before = "", 2: name = "" } of text.matchAll(pattern)) {
    const start = index + before.length;
    parts.push(text.slice(done, start), name);
    done = start + name.length;
  }
  return [...parts, text.slice(done)];
}
