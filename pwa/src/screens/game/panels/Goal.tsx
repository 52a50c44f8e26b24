import type { Game, Progress, ProgressKind } from "../../../api/types";
import { armyStyle } from "../../../board/armies/armies";
import { Count } from "../../../board/armies/Count";
import { countText } from "../../../board/armies/counts";
import { Emblem } from "../../../board/armies/Emblem";
import { runnersOf } from "../../../board/armies/Race";
import { TeamMark } from "../../../board/armies/TeamMark";
import { describeMission } from "../../../features/narration/moves";
import { describeRound, seatName } from "../../../features/narration/words";
import { list } from "../../../i18n/format";
import {
  continentName,
  missionText,
  modeGoal,
  modeName,
  teamName,
  territoryName,
} from "../../../i18n/names";
import { isFoggy } from "../../../model/fog";
import type { Picture } from "../../../model/picture";
import { shareToWin } from "../../../model/share";
import { teamOf } from "../../../model/teams";
import type { GameSession } from "../session";
import { t } from "../text";
import { Company } from "./Company";
import { WhoIsLooking } from "./WhoIsLooking";

const MOST_NAMED = 6;
const LABELS: Partial<Record<ProgressKind, Parameters<typeof t>[0]>> = {
  PROGRESS_KIND_STRONGHOLDS: "goal.strongholds",
  PROGRESS_KIND_DESTROY: "goal.destroy",
  PROGRESS_KIND_CAPITALS: "goal.capitals",
  PROGRESS_KIND_OWN_CAPITAL: "goal.ownCapital",
};

export function Goal({ session }: { session: GameSession }) {
  const [game, land, me] = [session.game.value, session.land.value, session.me.value];
  const revealed =
    game.phase === "PHASE_FINISHED" ? game.seats.filter((seat) => seat.number !== me?.number) : [];
  const share = game.round > 0 ? shareToWin(game) : 0;
  return (
    <div class="stack" style={me && armyStyle(me.color)}>
      <div>
        <h2 class="label">
          {modeName(game.rules?.mode ?? "MODE_CLASSIC")} ·{" "}
          {describeRound(game.round, game.last_round)}
        </h2>
        <p>
          {modeGoal(game.rules)} {me && <Company game={game} me={me} />}
        </p>
        {game.rules?.fortify === "FORTIFY_RULE_ADJACENT" && (
          <p class="hint">{t("goal.adjacent")}</p>
        )}
        {game.from_position && <p class="hint">{t("goal.position")}</p>}
      </div>
      <WhoIsLooking session={session} />
      {me?.mission && (
        <p class="mission">
          <span class="label">{t("goal.mission")}</span>
          {missionText(me.mission, game.seats)}
        </p>
      )}
      {share > 0 ? (
        <Shares picture={session.picture.value} need={share} />
      ) : (
        me &&
        game.progress.map((progress) => (
          <Meter key={progress.kind + progress.continent} progress={progress} game={game} />
        ))
      )}
      {revealed.map(({ number, color, name, mission }) =>
        mission ? (
          <p key={number} class="row">
            <Emblem color={color} />
            {describeMission(name, mission, game.seats)}
          </p>
        ) : null,
      )}
      {me && (
        <div>
          <h2 class="label">{t("goal.continents")}</h2>
          <ul class="continents">
            {session.board.continents.map(({ id, bonus }) => {
              const within = land.within(id);
              const have = within.filter((each) => land.owner(each) === me.number).length;
              const need = within.length;
              return (
                <li key={id} data-held={have === need}>
                  <span>
                    {continentName(id)} <b>+{bonus}</b>
                  </span>
                  <span class="soft">
                    {have}/{need}
                  </span>
                  <Bar share={have / need} />
                </li>
              );
            })}
          </ul>
        </div>
      )}
    </div>
  );
}

function Bar({ share }: { share: number }) {
  return <span class="bar" style={{ "--share": `${100 * Math.min(1, share || 0)}%` }} />;
}

/** Every side's way to the share of the board that wins. */
function Shares({ picture, need }: { picture: Picture; need: number }) {
  return (
    <>
      {runnersOf(picture).map(({ first, have, text }) => (
        <div key={first.number} class="meter" style={armyStyle(first.color)}>
          <b>{first.team ? teamName(first.team) : first.name}</b>
          <span>
            <Count text={text} />/{need}
          </span>
          <Bar share={have / need} />
        </div>
      ))}
      {isFoggy(picture) && <p class="hint">{t("goal.seen")}</p>}
    </>
  );
}

function Meter({ progress, game }: { progress: Progress; game: Game }) {
  const team = teamOf(game.seats[game.viewer_seat - 1]);
  const { kind, continent, seat, have, need, missing } = progress;
  const label = continent
    ? continentName(continent)
    : t(LABELS[kind] ?? "goal.territories", { name: seatName(game.seats, seat) });
  return (
    <div class="meter">
      <b>
        <TeamMark team={team} /> {label}
      </b>
      <span>
        {kind === "PROGRESS_KIND_DESTROY" ? (
          <Count text={countText(missing.length, !isFoggy(game))} />
        ) : (
          `${have}/${need}`
        )}
      </span>
      <Bar share={have / need} />
      {missing.length > 0 && missing.length <= MOST_NAMED && (
        <small class="soft">{t("goal.missing", { where: list(missing.map(territoryName)) })}</small>
      )}
    </div>
  );
}
