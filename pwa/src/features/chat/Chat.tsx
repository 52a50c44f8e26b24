import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../../api/call";
import type { Feed } from "../../api/feed/feed";
import { mySeats, player } from "../../api/identity";
import { server } from "../../api/server";
import { Emblem } from "../../board/armies/Emblem";
import { IconButton } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { t } from "./text";
import "./chat.css";

/** `speaker` is the seat that has a passed-round phone: the others' whispers stay hidden. */
export function Chat({ feed, speaker }: { feed: Feed; speaker?: number }) {
  const text = useSignal("");
  const whisperTo = useSignal(0);
  const [busy, run] = useAttempt();
  const log = useRef<HTMLDivElement>(null);
  const game = feed.game.value;
  const mine = game ? mySeats(game) : [];
  const seat = speaker ?? mine[0]?.number;
  const messages = feed.chat.value.filter(
    (message) =>
      !message.to_seat || mine.length < 2 || message.seat === seat || message.to_seat === seat,
  );
  useLayoutEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
  }, [messages.length]);
  if (!game) return null;

  const listeners = game.seats.filter(
    (each) => each.kind === "SEAT_KIND_PLAYER" && !mine.includes(each),
  );
  const to_seat =
    seat && listeners.some(({ number }) => number === whisperTo.value) ? whisperTo.value : 0;
  const send = async (event: Event) => {
    event.preventDefault();
    const sent = text.value;
    if (!sent.trim()) return;
    const message = { game_id: game.id, seat: seat || mine[0]?.number, to_seat, text: sent };
    // What was typed meanwhile stays, and so does a message that was refused.
    if ((await run(() => call("SendChat", message))) && text.value.startsWith(sent)) {
      text.value = text.value.slice(sent.length);
    }
  };
  return (
    <div class="chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it. */}
      <div class="chat-log" ref={log} role="log" aria-label={t("title")} tabIndex={0}>
        {messages.length === 0 && <p class="soft chat-empty">{t("empty")}</p>}
        {messages.map((message) => {
          // Seats are renumbered in the lobby, so the number alone may be somebody else's by now.
          const held = game.seats.filter(({ player_id }) => player_id === message.player_id);
          const author = held.find(({ number }) => number === message.seat) ?? held[0];
          const own = message.player_id === player.value?.id;
          const addressee = own
            ? t("onlyTo", { name: game.seats[message.to_seat - 1]?.name ?? "" })
            : t("onlyYou");
          return (
            <p
              key={message.id}
              class="chat-message"
              data-own={own}
              data-whisper={message.to_seat > 0}
            >
              <small>
                {author && <Emblem color={author.color} size={14} />}
                <bdi>{message.name}</bdi>
                {message.to_seat > 0 && <i>{addressee}</i>}
              </small>
              <span dir="auto">{message.text}</span>
            </p>
          );
        })}
      </div>
      {mine.length === 0 ? (
        <p class="hint">{t("spectator")}</p>
      ) : (
        <form class="chat-form" onSubmit={send}>
          {listeners.length > 0 && seat !== 0 && (
            <select
              class="field"
              aria-label={t("to")}
              value={to_seat}
              onChange={(event) => (whisperTo.value = Number(event.currentTarget.value))}
            >
              <option value={0}>{t("everyone")}</option>
              {listeners.map(({ number, name }) => (
                <option key={number} value={number}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <input
            type="text"
            class="field"
            aria-label={t("message")}
            placeholder={t("message")}
            autocomplete="off"
            enterkeyhint="send"
            maxLength={server.value?.limits.chat_characters}
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
          <IconButton
            kind="primary"
            type="submit"
            icon="arrow-right"
            label={t("send")}
            busy={busy}
          />
        </form>
      )}
    </div>
  );
}
