import { territoryName } from "../../i18n/names";
import type { Fault } from "./fault";
import type { Rolls } from "./firsthand";
import { t } from "./text";

/** Which move is wrong, and how. */
export function describeFault(fault: Fault): string {
  const values = {
    version: fault.version ?? 0,
    territory: "territory" in fault ? territoryName(String(fault.territory)) : "",
    ...numbersOf(fault),
  };
  return t(`failed.${fault.kind}`, values);
}

function numbersOf(fault: Fault): Record<string, string | number> {
  switch (fault.kind) {
    case "roll":
      return { logged: fault.logged.join(" "), due: fault.due.join(" ") };
    case "losses": {
      const [[attacker = 0, defender = 0], [attackerDue = 0, defenderDue = 0]] = [
        fault.logged,
        fault.due,
      ];
      const faces = { attack: fault.attack.join(" "), defense: fault.defense.join(" ") };
      return { ...faces, attacker, defender, attackerDue, defenderDue };
    }
    case "diceCount":
      return { dice: fault.dice, troops: fault.troops };
    case "picture":
      return { logged: fault.logged, due: fault.due };
    default:
      return {};
  }
}

/** How much of the log this device can vouch for. */
export function describeRolls({ all, live, read, half }: Rolls): string {
  if (live + read === 0) return t("seen.nothing");
  const sentences = [
    t("seen.live", { live, count: all }),
    read && t("seen.read", { count: read }),
    half && t("seen.half", { half }),
  ];
  return [...sentences, t("seen.same")].filter(Boolean).join(" ");
}
