/** The files that a player has picked as a map. */
import { signal } from "@preact/signals";
import { Refusal } from "../../api/refusal";

const HEAD_BYTES = 64 << 10;
/** No game file is larger either, so a zip past this is refused whatever it holds. */
const LARGEST_ZIP_BYTES = 64 << 20;
const MAP_NAME = /\.map$/i;
const MAP_SECTION = /^\s*\[(continents|countries|territories)\]/im;

/** Picked on the home screen, for the form of a new game to import. */
export const waitingMap = signal<File[] | undefined>(undefined);

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Whether these are meant as a map, and not as a game file. */
export async function holdMap(files: readonly File[]): Promise<boolean> {
  for (const file of files) if (await isMap(file)) return true;
  return false;
}

async function isMap(file: File): Promise<boolean> {
  if (MAP_NAME.test(file.name)) return true;
  const head = await file.slice(0, HEAD_BYTES).text();
  if (!head.startsWith("PK")) return MAP_SECTION.test(head);
  if (file.size > LARGEST_ZIP_BYTES) return false;
  const { namesIn } = await import("./zip");
  return namesIn(await bytesOf(file)).some((name) => MAP_NAME.test(name.replace(/\.txt$/i, "")));
}

/** One file as it is, or several as a zip. */
export async function asOneFile(files: readonly File[], mostBytes: number): Promise<File> {
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    throw new Refusal("TOO_LARGE", "", { field: "file", limit: mostBytes });
  }
  if (files.length === 1 && files[0]) return files[0];
  const { zipped } = await import("./zip");
  const entries = files.map(async (file) => [file.name, await bytesOf(file)] as const);
  // No name: the server would take the map that the zip is named after, of several.
  return new File([zipped(Object.fromEntries(await Promise.all(entries)))], "");
}
