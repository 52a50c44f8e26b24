import type { Device } from "../../api/types";

type Named = Pick<Device, "id" | "name">;

/** Devices of one kind get the start of their id, which reads the same on each of them. */
export function deviceNames(devices: readonly Named[], unnamed: string) {
  return ({ id, name }: Named): string => {
    const shared = devices.some((other) => other.name === name && other.id !== id);
    return (name || unnamed) + (shared ? ` (${id.slice(0, 4).toUpperCase()})` : "");
  };
}
