/** Long enough for a browser that first asks where to save it. */
const KEEP_MS = 60_000;

/** For a file that had to be fetched with the player's token, which a plain link cannot send. */
export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
