import { isSeenWhole } from "../../model/fog";
import { holdingsOf, type Picture } from "../../model/picture";
import { sidesOf } from "../../model/teams";
import { t } from "../text";
import { Count } from "./Count";
import { countText } from "./counts";
import { Emblem } from "./Emblem";
import { TeamMark } from "./TeamMark";
import "./holdings.css";

/** Each side that is still in the game, with its first seat and the territories seen to be its. */
export function runnersOf(picture: Picture) {
  return sidesOf(picture.seats).flatMap((side) => {
    const [first] = side;
    if (!first || side.every((seat) => seat.eliminated)) return [];
    const have = side.reduce((sum, seat) => sum + holdingsOf(picture, seat).territories, 0);
    const whole = side.every((seat) => isSeenWhole(picture, seat));
    return { first, have, text: countText(have, whole) };
  });
}

/** How near each side is to the share of the board that wins, in one line. */
export function Race({ picture, need }: { picture: Picture; need: number }) {
  return (
    <p class="race">
      {t("toWin", { count: need })}
      {runnersOf(picture).map(({ first, text }) => (
        <span key={first.number}>
          {first.team ? (
            <TeamMark team={first.team} size={14} />
          ) : (
            <span role="img" aria-label={first.name}>
              <Emblem color={first.color} size={14} />
            </span>
          )}
          <Count text={text} />
        </span>
      ))}
    </p>
  );
}
