import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Feed } from "../../api/feed/feed";
import { addresseeOf, authorOf, isWhisper } from "../../api/feed/whispers";
import { mySeats, player } from "../../api/identity";
import { server } from "../../api/server";
import type { ChatMessage } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { Button, IconButton } from "../../design/Button";
import { lazyScreen } from "../../design/lazy";
import { WhoHasIt } from "../handover/WhoHasIt";
import { ChatForm } from "./ChatForm";
import { isOwn, markRead, unreadBy } from "./readers";
import { t } from "./text";
import { useLogScroll } from "./useLogScroll";
import "./chat.css";

const messageSheet = lazyScreen(
  async () => (await import("../moderation/MessageSheet")).MessageSheet,
);

interface Props {
  feed: Feed;
  /** A seat's player says that it has the passed-round phone. */
  onTake?(seat: number): Promise<void>;
}

export function Chat({ feed, onTake = (seat) => feed.handTo(seat) }: Props) {
  const [game, messages] = [feed.game.value, feed.chat.value];
  const [shared, reader] = [feed.shared.value, feed.holder.value];
  const inLobby = game?.phase === "PHASE_LOBBY";
  const lastOwn = messages.findLast((message) => isOwn(feed, message, reader));
  const { log, onScroll, toEnd, unseen } = useLogScroll(
    messages.length,
    `${reader} ${lastOwn?.id}`,
  );
  useEffect(() => {
    // A lobby always has its chat open, perhaps far below the screen's edge.
    if (!unseen && (!inLobby || (shared && reader))) markRead(feed);
  }, [messages, reader, unseen]);
  const chosenId = useSignal("");
  if (!game) return null;

  const chosen = messages.find(({ id }) => id === chosenId.value);
  const MessageSheet = chosen && messageSheet().Screen;
  // A server of release 1 can neither mute nor report, and lacks this field.
  const me = server.value?.members_only !== undefined && player.value;
  const drop = (gone: (message: ChatMessage) => boolean) => {
    feed.dropChat(gone);
    markRead(feed, { evenNone: true });
  };
  const mine = mySeats(game);
  // In play each seat finds its count when it gets the phone, and the others learn nothing.
  const takingTurns = !inLobby && game.phase !== "PHASE_FINISHED";
  return (
    <div class="chat">
      <div
        class="chat-log"
        ref={log}
        role="log"
        aria-label={t("title")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it.
        tabIndex={0}
        onScroll={onScroll}
      >
        {messages.length === 0 && <p class="soft chat-empty">{t("empty")}</p>}
        {messages.map((message) => (
          <div key={message.id} class="chat-line">
            <Message feed={feed} message={message} />
            {me && me.id !== message.player_id && (
              <IconButton
                icon="more"
                label={t("options", { name: message.name })}
                onClick={() => (chosenId.value = message.id)}
              />
            )}
          </div>
        ))}
      </div>
      {unseen > 0 && (
        <Button class="chat-more" onClick={toEnd}>
          {t("more", { count: unseen })} <span aria-hidden="true">↓</span>
        </Button>
      )}
      {mine.length === 0 && <p class="hint">{t("spectator")}</p>}
      {shared && (
        <WhoHasIt
          feed={feed}
          seats={mine}
          onTake={onTake}
          says={(name) => t("speaking", { name })}
          unread={takingTurns ? undefined : ({ number }) => unreadBy(feed, number)}
        />
      )}
      {reader > 0 && <ChatForm feed={feed} game={game} speaker={reader} />}
      {MessageSheet && (
        <MessageSheet
          gameId={game.id}
          message={chosen}
          onGone={drop}
          onClose={() => (chosenId.value = "")}
        />
      )}
    </div>
  );
}

function Message({ feed, message }: { feed: Feed; message: ChatMessage }) {
  const seating = feed.seating.value;
  const author = seating?.asItIs(authorOf(message));
  const own = isOwn(feed, message, feed.holder.value);
  const name = message.to_name || seating?.asItWas(addresseeOf(message))?.name;
  const sent = message.player_id === player.value?.id;
  const addressee = !sent ? t("onlyYou") : name ? t("onlyTo", { name }) : t("whispered");
  return (
    <p class="chat-message" data-own={own} data-whisper={isWhisper(message)}>
      <small>
        {author && <Emblem color={author.color} size={14} />}
        <bdi>{message.name}</bdi>
        {isWhisper(message) && <i>{message.to_team ? t("onlyTeam") : addressee}</i>}
        <TeamMark team={message.to_team} size={14} />
      </small>
      <span dir="auto">{message.text}</span>
    </p>
  );
}
