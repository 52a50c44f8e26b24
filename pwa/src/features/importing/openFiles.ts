import { navigate } from "../../platform/router";
import { holdMap, waitingMap } from "../boards/mapFiles";
import { importGame } from "./importGame";

/** A game file leads to its replay, and a map to a new game. */
export async function openFiles(files: File[]): Promise<void> {
  if (await holdMap(files)) {
    waitingMap.value = files;
    navigate("/new");
  } else if (files[0]) {
    navigate(`/g/${(await importGame(files[0])).id}/replay`);
  }
}
