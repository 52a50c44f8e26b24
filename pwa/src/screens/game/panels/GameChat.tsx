import { Chat } from "../../../features/chat/Chat";
import type { GameSession } from "../session";

export function GameChat({ session }: { session: GameSession }) {
  return session.table && <Chat feed={session.table} onTake={(seat) => session.handTo(seat)} />;
}
