import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { gameLink } from "../../api/server";
import type { CreateSeatCodeResponse, Seat } from "../../api/types";
import { Emblem } from "../../board/armies/Emblem";
import { Button } from "../../design/Button";
import { OneUseCode } from "../../design/OneUseCode";
import { Sheet } from "../../design/Sheet";
import { attempt } from "../../design/toast";
import { t } from "./text";

interface Props {
  id: string;
  guests: Seat[];
  onClose(): void;
}

/** The host gives a guest's seat back to whoever enters the code. */
export function SeatCodeSheet({ id, guests, onClose }: Props) {
  const issued = useSignal<(CreateSeatCodeResponse & { name: string }) | undefined>(undefined);
  const issue = async ({ number, name }: Seat) => {
    issued.value = { ...(await call("CreateSeatCode", { game_id: id, seat: number })), name };
  };
  const given = issued.value;
  return (
    <Sheet title={t("seatCode")} onClose={onClose}>
      <p>{given ? t("seatCode.issued", { name: given.name }) : t("seatCode.text")}</p>
      {given ? (
        <OneUseCode
          code={given.code}
          link={`${gameLink(id)}#seat=${given.code}`}
          expires={given.expire_time}
        />
      ) : (
        guests.map((seat) => (
          <Button key={seat.number} onClick={() => attempt(() => issue(seat))}>
            <Emblem color={seat.color} />
            {seat.name}
          </Button>
        ))
      )}
    </Sheet>
  );
}
