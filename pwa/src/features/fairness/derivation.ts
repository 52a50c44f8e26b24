/** The derivation of docs/dice.md. It uses no `crypto.subtle`, which plain http lacks. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const WORDS = 2 ** 32;

export function commitmentOf(seed: string): string {
  return bytesToHex(sha256(hexToBytes(seed)));
}

function bigEndian(value: number, length: 4 | 8): Uint8Array {
  const bytes = new Uint8Array(length);
  new DataView(bytes.buffer).setUint32(length - 4, value);
  return bytes;
}

function prefixed(bytes: Uint8Array): Uint8Array {
  return concatBytes(bigEndian(bytes.length, 4), bytes);
}

/** Returns a function that gives the purpose's results in order, each from 0 to `bound` - 1. */
export function drawer(seed: string, entropy: readonly string[], purpose: string) {
  const mixed = concatBytes(...entropy.map((text) => prefixed(utf8ToBytes(text))));
  const opening = hmac
    .create(sha256, hexToBytes(seed))
    .update(concatBytes(prefixed(mixed), prefixed(utf8ToBytes(purpose))));
  let counter = 0;
  return (bound: number): number => {
    const place = prefixed(bigEndian(counter++, 8));
    for (let attempt = 0; ; attempt++) {
      const message = concatBytes(place, prefixed(bigEndian(attempt, 4)));
      const word = new DataView(opening.clone().update(message).digest().buffer).getUint32(0);
      if (word < WORDS - (WORDS % bound)) return word % bound;
    }
  };
}
