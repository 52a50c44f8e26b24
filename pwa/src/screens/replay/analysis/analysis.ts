import { useEffect, useState } from "preact/hooks";
import { call } from "../../../api/call";
import type { Game, GetAnalysisResponse } from "../../../api/types";

export interface Analysis {
  result?: GetAnalysisResponse;
  error?: unknown;
}

/** Asks for the analysis as soon as the game has ended, and keeps asking while offline. */
export function useAnalysis({ id, phase }: Game): Analysis {
  const [analysis, setAnalysis] = useState<Analysis>({});
  const finished = phase === "PHASE_FINISHED";
  useEffect(() => {
    if (!finished) return;
    const leaving = new AbortController();
    call("GetAnalysis", { game_id: id }, { signal: leaving.signal, retries: Infinity }).then(
      (result) => setAnalysis({ result }),
      (error: unknown) => setAnalysis({ error }),
    );
    return () => leaving.abort();
  }, [id, finished]);
  return analysis;
}
