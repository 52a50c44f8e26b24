/** What the oldest browsers lack of the language, for the page and the worker. Import it first. */

type Test = (item: unknown, index: number, all: unknown[]) => unknown;

function supply(owner: object, methods: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(methods)) {
    if (name in owner) continue;
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

supply(Array.prototype, {
  at(this: unknown[], index: number) {
    const whole = Math.trunc(index) || 0;
    return this[whole < 0 ? this.length + whole : whole];
  },
  findLastIndex(this: unknown[], test: Test) {
    let index = this.length - 1;
    while (index >= 0 && !test(this[index], index, this)) index--;
    return index;
  },
  findLast(this: unknown[], test: Test) {
    return this[this.findLastIndex(test)];
  },
});

supply(Object, {
  hasOwn: (object: object, key: PropertyKey) => !!Object.getOwnPropertyDescriptor(object, key),
});

supply(AbortSignal.prototype, {
  throwIfAborted(this: AbortSignal) {
    if (this.aborted) throw new DOMException("The operation was aborted.", "AbortError");
  },
});
