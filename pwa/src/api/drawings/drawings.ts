import { effect, signal, untracked } from "@preact/signals";
import { spectatorToken } from "../admission";
import { call } from "../call";
import { connection } from "../connection";
import type * as v1 from "../types";
import { type Drawing, readDrawing } from "./drawing";
import { DEFAULT_BOARD, keep, readKept } from "./kept";

/** One board's drawing on its way to the page: from this browser's store, or else the server. */
class Loading {
  readonly state = signal<{ drawing?: Drawing; error?: unknown }>({});
  private sent?: v1.Drawing;
  private toKeep = false;

  constructor(private readonly boardId: string) {
    void this.load();
  }

  readonly retry = (): void => {
    if (!this.state.peek().error) return;
    this.state.value = {};
    void this.load();
  };

  keep(): void {
    this.toKeep = true;
    if (this.sent) void keep(this.boardId, this.sent);
  }

  private async load(): Promise<void> {
    const reading = readKept(this.boardId).then((kept) => {
      if (kept && !this.sent) this.show(kept);
    });
    // Every other id holds a hash of its drawing, but a release may redraw the default board.
    if (this.boardId !== DEFAULT_BOARD) await reading;
    if (this.sent) return;
    try {
      const request = { board_id: this.boardId };
      this.show((await call("GetDrawing", request, { anonymous: true, retries: 2 })).drawing);
    } catch (error) {
      await reading;
      if (!this.sent) this.state.value = { error };
    }
  }

  private show(sent: v1.Drawing): void {
    // A map that is on the screen is not swapped under the player's finger.
    if (!this.sent) this.state.value = { drawing: readDrawing(sent) };
    this.sent = sent;
    if (this.toKeep) this.keep();
  }
}

const loadings = new Map<string, Loading>();

effect(() => {
  // A members-only server refuses a drawing until this browser has been let in.
  void spectatorToken.value;
  if (connection.value !== "online") return;
  untracked(() => {
    for (const loading of loadings.values()) loading.retry();
  });
});

function loadingOf(boardId: string): Loading {
  const loading = loadings.get(boardId) ?? new Loading(boardId);
  loadings.set(boardId, loading);
  return loading;
}

/** The board's drawing, or the error that kept it away, or neither while it loads. */
export function useDrawing(boardId: string | undefined) {
  const loading = boardId ? loadingOf(boardId) : undefined;
  return { ...loading?.state.value, retry: loading?.retry };
}

/** Undefined until it has come. The first reader makes the app ask, and is redrawn then. */
export function drawingOf(boardId: string): Drawing | undefined {
  return boardId ? loadingOf(boardId).state.value.drawing : undefined;
}

/** Has the drawing stored once it is here. One that is only looked at in a list is not. */
export function keepDrawing(boardId: string): void {
  loadingOf(boardId).keep();
}
