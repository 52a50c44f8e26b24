import type { Luck, Seat, SeatLuck, TeamLuck } from "../../../api/types";
import { armyStyle } from "../../../board/armies/armies";
import { Emblem } from "../../../board/armies/Emblem";
import { seatName } from "../../../features/narration/words";
import { language } from "../../../i18n/language";
import { teamName } from "../../../i18n/names";
import { t } from "../text";
import { fortuneOf, oneIn } from "./luck";

const SIDES = ["attacking", "defending"] as const;

function number(value: number): string {
  return value.toLocaleString(language.value, { maximumFractionDigits: 1 });
}

export function inWords(luck: Luck): string {
  const saved = luck.expected_losses - luck.losses;
  const count = Math.round(Math.abs(saved));
  const losses =
    count === 0 ? t("luck.even") : t(saved > 0 ? "luck.fewer" : "luck.more", { count });
  const ordinary = fortuneOf(luck) === "ordinary";
  return `${losses} ${ordinary ? t("luck.common") : t(saved > 0 ? "luck.soLucky" : "luck.soUnlucky", { games: number(oneIn(luck)) })}`;
}

function Fortune({ luck }: { luck: Luck }) {
  const fortune = fortuneOf(luck);
  return (
    <span class="luck-fortune" data-fortune={fortune}>
      {t(`fortune.${fortune}`)}
    </span>
  );
}

/** How often each face came up, against the line where fair dice would put them on average. */
function Faces({ faces }: { faces: readonly number[] }) {
  const most = Math.max(...faces, 1);
  const mean = faces.reduce((sum, count) => sum + count, 0) / faces.length;
  const label = faces.map((count, face) => `${face + 1}: ${count}`).join(", ");
  return (
    <svg class="luck-faces" viewBox="0 0 300 62" role="img" aria-label={t("luck.faces", { label })}>
      {faces.map((count, face) => (
        <g key={face} transform={`translate(${face * 50 + 25} 44)`}>
          <rect x="-19" y={(-40 * count) / most} width="38" height={(40 * count) / most} rx="2" />
          <text y="15">
            <tspan font-weight="700">{face + 1}</tspan> ×{count}
          </text>
        </g>
      ))}
      <path d={`M0 ${44 - (40 * mean) / most}h300`} />
    </svg>
  );
}

interface Props {
  luck: readonly SeatLuck[];
  /** A server of release 1 sends none. */
  teams?: readonly TeamLuck[];
  seats: readonly Seat[];
}

export function LuckReport({ luck, teams = [], seats }: Props) {
  return (
    <section class="luck">
      <h2>{t("luck")}</h2>
      {teams.map(
        ({ team, overall }) =>
          !!overall?.rolls && (
            <article key={team}>
              <div class="row">
                <h3 class="grow">{teamName(team)}</h3>
                <Fortune luck={overall} />
              </div>
              <p>{inWords(overall)}</p>
            </article>
          ),
      )}
      {luck.map(({ seat, overall, faces, ...sides }) => {
        const color = seats[seat - 1]?.color ?? "COLOR_GRAY";
        if (!overall?.rolls) return null;
        return (
          <article key={seat} style={armyStyle(color)}>
            <div class="row">
              <Emblem color={color} size={24} />
              <h3 class="grow">{seatName(seats, seat)}</h3>
              <Fortune luck={overall} />
            </div>
            <p>{inWords(overall)}</p>
            <table>
              <thead>
                <tr>
                  <td />
                  <th>{t("luck.lost")}</th>
                  <th>{t("luck.expected")}</th>
                  <th>{t("luck")}</th>
                </tr>
              </thead>
              <tbody>
                {SIDES.map((side) => {
                  const part = sides[side];
                  return (
                    !!part?.rolls && (
                      <tr key={side}>
                        <th scope="row">{t(`luck.${side}`)}</th>
                        <td>{number(part.losses)}</td>
                        <td>{number(part.expected_losses)}</td>
                        <td>
                          {t(`fortune.${fortuneOf(part)}`)}
                          {fortuneOf(part) !== "ordinary" && (
                            <small>{t("luck.odds", { games: number(oneIn(part)) })}</small>
                          )}
                        </td>
                      </tr>
                    )
                  );
                })}
              </tbody>
            </table>
            <Faces faces={faces} />
          </article>
        );
      })}
      <p class="hint">{t("luck.method")}</p>
    </section>
  );
}
