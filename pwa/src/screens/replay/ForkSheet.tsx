import { useState } from "preact/hooks";
import { call } from "../../api/call";
import { startGame } from "../../api/games";
import { ensurePlayer, mySeats } from "../../api/identity";
import { optionsOf } from "../../api/options";
import type { Game, Move, Seat } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { TeamMark } from "../../board/armies/TeamMark";
import { Button } from "../../design/Button";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { seatName } from "../../features/narration/words";
import { variantNames } from "../../features/rules/names";
import { mayTakeSeat } from "../../features/storageWarning/mayTakeSeat";
import { botLevelName, clockName } from "../../i18n/names";
import type { Picture } from "../../model/picture";
import { limitAfter, rulesAfter } from "../../model/rules";
import { navigate } from "../../platform/router";
import { forkSeats } from "./forkSeats";
import { t } from "./text";

interface Props {
  game: Game;
  /** The start of the turn to play again. */
  picture: Picture;
  moves: readonly Move[];
  onClose(): void;
}

function carriedOver(moves: readonly Move[]): string {
  const [seconds, round] = [rulesAfter(moves)?.turn_seconds, limitAfter(moves)];
  const sentences = [
    seconds && t("fork.clock", { clock: clockName(seconds) }),
    round && t("fork.limit", { round }),
  ];
  const rules = rulesAfter(moves);
  const variants = variantNames(rules).join(" · ");
  return [
    sentences.filter(Boolean).join(" ") || t("fork.free"),
    variants && t("fork.variants", { variants }),
    rules?.fog && t("fork.fog"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** "Play on from here": who takes which army in the new game. */
export function ForkSheet({ game, picture, moves, onClose }: Props) {
  const seats = picture.seats.filter(({ kind }) => kind !== "SEAT_KIND_NEUTRAL");
  const inPlay = seats.filter((seat) => !seat.eliminated && !seat.resigned);
  const own = mySeats(game).find(({ number }) => inPlay.some((seat) => seat.number === number));
  const [chosen, setChosen] = useState({ [own?.number ?? picture.turn_seat]: "me" });
  const takerOf = (seat: Seat) => chosen[seat.number] ?? (seat.bot || "normal");
  const [busy, attempt] = useAttempt();
  const waits = seats.some((seat) => takerOf(seat) === "friend");

  const fork = async () => {
    if (!(await mayTakeSeat())) return;
    await ensurePlayer();
    const { game: lobby } = await call("ForkGame", {
      game_id: game.id,
      version: picture.version,
      seats: forkSeats(seats, takerOf),
    });
    if (!waits) await startGame(lobby);
    navigate(`/g/${lobby.id}`);
  };

  return (
    <Sheet title={t("fork")} onClose={onClose}>
      <div class="stack">
        <p>
          {t("fork.what", {
            round: picture.round,
            name: seatName(picture.seats, picture.turn_seat),
          })}
          {game.rules?.mode === "MODE_SECRET_MISSION" && ` ${t("fork.missions")}`}
        </p>
        <p>{carriedOver(moves.slice(0, picture.version))}</p>
        {inPlay.map((seat) => (
          <label key={seat.number} class="row replay-taker">
            <Emblem color={seat.color} size={24} />
            <TeamMark team={seat.team} />
            <b class="grow">{seat.name}</b>
            <select
              class="field"
              value={takerOf(seat)}
              onChange={(event) =>
                setChosen({ ...chosen, [seat.number]: event.currentTarget.value })
              }
            >
              <option value="me">{t("fork.me")}</option>
              <option value="friend">{t("fork.friend")}</option>
              {optionsOf(game.rules?.board_id).bot_levels.map((level) => (
                <option key={level} value={level}>
                  {t("fork.bot", { level: botLevelName(level) })}
                </option>
              ))}
            </select>
          </label>
        ))}
        <Button kind="primary" wide busy={busy} onClick={() => attempt(fork)}>
          {t(waits ? "fork.invite" : "fork.start")}
        </Button>
      </div>
    </Sheet>
  );
}
