/** Apart, so that the library is fetched only when a zip is read or made. */
import { unzipSync, zipSync } from "fflate";

/** Unpacks nothing. A damaged zip gives the names before the damage. */
export function namesIn(zip: Uint8Array): string[] {
  const names: string[] = [];
  const filter = ({ name }: { name: string }) => {
    names.push(name);
    return false;
  };
  try {
    unzipSync(zip, { filter });
  } catch {
    // The server will say what is wrong with it.
  }
  return names;
}

/** With a fixed date, since a phone's clock may be outside the years that a zip can hold. */
export function zipped(files: Record<string, Uint8Array>): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(files, { level: 1, mtime: "2000-01-01" }));
}
