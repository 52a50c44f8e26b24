import { call } from "../../api/call";
import { serverNow } from "../../api/connection";
import type { Feed } from "../../api/feed/feed";
import { mySeats } from "../../api/identity";
import { Refusal } from "../../api/refusal";
import { server } from "../../api/server";
import type { Game } from "../../api/types";
import { IconButton } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { alliesOf } from "../../model/teams";
import { draftOf } from "./readers";
import { t } from "./text";

const [EVERYONE, GONE, TEAM] = [0, -1, -2];

export function ChatForm({ feed, game, speaker }: { feed: Feed; game: Game; speaker: number }) {
  const [busy, run] = useAttempt();
  const draft = draftOf(feed, speaker);
  const { text, to, toTeam } = draft.value;
  const mine = mySeats(game);
  const listeners = game.seats.filter(
    (seat) => seat.kind === "SEAT_KIND_PLAYER" && !mine.includes(seat),
  );
  // A draft for the team keeps its address if the team goes, and is then refused.
  const hasTeam = toTeam || alliesOf(game.seats, speaker).some((seat) => seat.player_id);
  const addressee = to && feed.seating.value?.asItIs(to);
  const choose = (number: number) => {
    if (number === GONE) return;
    const seat = game.seats[number - 1];
    const to = seat && { number, name: seat.name, player_id: seat.player_id, time: serverNow() };
    draft.value = { ...draft.value, to, toTeam: number === TEAM };
  };
  const deliver = async () => {
    // The server knows only players, and this one may have another seat for somebody else.
    if (to && !addressee) throw new Refusal("RECIPIENT_GONE");
    const address = toTeam
      ? { to_team: true }
      : { to_player_id: addressee?.player_id, to_seat: addressee?.number };
    await call("SendChat", { game_id: game.id, seat: speaker, text, ...address });
  };
  const send = async (event: Event) => {
    event.preventDefault();
    // What was typed meanwhile stays, and so does a message that was refused.
    if (text.trim() && (await run(deliver)) && draft.value.text.startsWith(text)) {
      draft.value = { ...draft.value, text: draft.value.text.slice(text.length) };
    }
  };
  const name = game.seats[speaker - 1]?.name ?? "";
  const label = feed.shared.value ? t("messageFrom", { name }) : t("message");
  return (
    <form class="chat-form" onSubmit={send}>
      {(to || hasTeam || listeners.length > 0) && (
        <select
          class="field"
          aria-label={t("to")}
          value={to ? (addressee?.number ?? GONE) : toTeam ? TEAM : EVERYONE}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          <option value={EVERYONE}>{t("everyone")}</option>
          {hasTeam && <option value={TEAM}>{t("team")}</option>}
          {listeners.map(({ number, name }) => (
            <option key={number} value={number}>
              {name}
            </option>
          ))}
          {to && !addressee && <option value={GONE}>{t("gone", { name: to.name })}</option>}
        </select>
      )}
      <input
        type="text"
        class="field"
        aria-label={label}
        placeholder={t("message")}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={server.value?.limits.chat_characters}
        value={text}
        onInput={(event) => (draft.value = { ...draft.value, text: event.currentTarget.value })}
      />
      <IconButton kind="primary" type="submit" icon="arrow-right" label={t("send")} busy={busy} />
    </form>
  );
}
