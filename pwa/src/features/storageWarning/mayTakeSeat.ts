import { storageWorks } from "../../platform/storage";

let warned = false;

/** Where a reload would lose the seat, asks first. One yes holds for as long as the page does. */
export async function mayTakeSeat(): Promise<boolean> {
  if (warned || storageWorks()) return true;
  warned = await (await import("./warn")).warn();
  return warned;
}
