/** The game's id in whatever was typed or pasted: its code in any case and spacing, or its link. */
export function readGameCode(text: string): string {
  const linked = text.match(/\/g\/([^/?#\s]+)/)?.[1]?.replace(/%[0-9a-f]{2}/gi, "");
  return (linked ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}
