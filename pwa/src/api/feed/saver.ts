import { type Copy, writeCopy } from "./copies";
import type { History } from "./history";

const DELAY_MS = 1000;

/** Writes a game's stored copy, once for each burst of changes. */
export class Saver {
  private timer?: ReturnType<typeof setTimeout>;

  /** `current` is undefined while there is nothing worth storing. */
  constructor(
    private readonly history: History,
    private readonly current: () => Omit<Copy, "moves" | "revealed"> | undefined,
  ) {}

  soon(): void {
    this.timer ??= setTimeout(() => this.flush(), DELAY_MS);
  }

  async flush(): Promise<void> {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { history } = this;
    const [head, moves, revealed] = [this.current(), history.moves.peek(), history.revealed.peek()];
    const written = head && (await writeCopy({ ...head, moves, revealed }, history.saved));
    if (written && revealed === history.revealed.peek()) history.saved = moves.length;
  }
}
