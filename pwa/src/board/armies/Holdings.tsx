import type { Seat } from "../../api/types";
import { Icon } from "../../design/Icon";
import type { Picture } from "../../model/picture";
import { t } from "../text";
import { Count } from "./Count";
import { holdingsText } from "./counts";
import "./holdings.css";

/** A seat's territories, troops, income and cards, in one line. */
export function Holdings({ picture, seat }: { picture: Picture; seat: Seat }) {
  const { territories, troops, income } = holdingsText(picture, seat);
  const figures = [
    ["flag", t("territories"), territories],
    ["person", t("troops"), troops],
    ["plus", t("income"), income],
    ["cards", t("cards"), seat.card_count],
  ] as const;
  return (
    <span class="holdings">
      {figures.slice(0, seat.kind === "SEAT_KIND_NEUTRAL" ? 2 : 4).map(([icon, label, value]) => (
        <span key={icon} title={label}>
          <Icon name={icon} />
          <span class="visually-hidden">{label}</span>
          <Count text={String(value)} />
        </span>
      ))}
    </span>
  );
}
