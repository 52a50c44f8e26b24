const SHIFTED: Record<string, string> = { Comma: "<", Period: ">" };

/** The key's name. Under a layout that is not Latin, what that key has on an American keyboard. */
export function keyOf({ key, code, shiftKey }: Pick<KeyboardEvent, "key" | "code" | "shiftKey">) {
  if (/^[ -~]*$/.test(key)) return key;
  return code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? (shiftKey ? SHIFTED[code] : undefined) ?? key;
}
