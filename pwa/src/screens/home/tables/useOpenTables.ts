import { useEffect, useState } from "preact/hooks";
import { membersOnly } from "../../../api/admission";
import { player } from "../../../api/identity";
import { Stream } from "../../../api/stream";
import type { GameSummary, WatchTablesResponse } from "../../../api/types";

/** The listed tables, live. Undefined on a server that is no club and has never had one. */
export function useOpenTables(): GameSummary[] | undefined {
  const [tables, setTables] = useState<GameSummary[]>();
  useEffect(() => {
    const stream = new Stream<WatchTablesResponse>({
      url: () => "/v1/tables/stream",
      onMessage: ({ games, unchanged, ever_listed }) =>
        unchanged || setTables(ever_listed || membersOnly.value ? games : undefined),
      // A server of release 1 has no such list, and a club shows it to members only.
      onRefusal: () => setTables(undefined),
    });
    return () => stream.close();
  }, [player.value?.id]);
  return tables;
}
