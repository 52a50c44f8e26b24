/** Runs `derive` once for each object, and keeps the result for as long as the object lives. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    if (!known.has(key)) known.set(key, derive(key));
    return known.get(key) as Value;
  };
}
