import { Chat } from "../../../features/chat/Chat";
import type { GameSession } from "../session";

export function GameChat({ session }: { session: GameSession }) {
  return <Chat feed={session.feed} onTake={(seat) => session.handTo(seat)} />;
}
