/** Long enough for the browser to have begun reading it. */
const KEPT_MS = 60_000;

/** Saves what had to be fetched with the token, which a plain link would not send. */
export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
