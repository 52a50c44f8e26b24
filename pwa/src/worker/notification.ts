import type { Notification } from "../api/types";
import { isolated } from "../i18n/bidi";
import { fill } from "../i18n/phrase";
import en from "./text/en.json";
import nb from "./text/nb.json";
import pl from "./text/pl.json";

const TEXTS: Record<string, Record<string, string>> = { en, nb, pl };

/** With any other kind, the deadline may be that of another player's turn. */
const OWN_DEADLINE = ["YOUR_TURN", "DEADLINE_NEAR"];

const FIVE_DAYS_MS = 5 * 86_400_000;
const DATE = { day: "numeric", month: "short" } as const;

/** The kinds that can come before the start, and the start itself. */
const OPENING = /^(STARTED|INVITED|RULES_CHANGED|NEEDED\.(START|ACCEPT))$/;

/** The first part of the texts' keys. A reason from a later server gets the general words. */
function kindOf({ kind, won, reason, names }: Notification): string {
  if (won) return names.length > 1 ? "WON_TOGETHER" : "WON";
  const name = kind.replace("NOTIFICATION_KIND_", "");
  const exact = `${name}.${reason?.replace("WAIT_REASON_", "")}`;
  return `${exact}.title` in en ? exact : name;
}

/** Puts a push message into the words of the language that the device subscribed in. */
export function wordNotification(message: Notification) {
  const lang = Object.hasOwn(TEXTS, message.language) ? message.language : "en";
  const kind = kindOf(message);
  const values = {
    names: new Intl.ListFormat(lang === "en" ? "en-GB" : lang).format(message.names.map(isolated)),
    time: message.deadline
      ? new Date(message.deadline).toLocaleString(lang, {
          weekday: "short",
          // A week from now has the same weekday as today.
          ...(Date.parse(message.deadline) - Date.now() > FIVE_DAYS_MS && DATE),
          hour: "numeric",
          minute: "2-digit",
        })
      : "",
  };
  const say = (key: string) => fill(TEXTS[lang]?.[key] ?? "", lang, values);
  const deadline = say(`${kind}.deadline`) || (OWN_DEADLINE.includes(kind) && say("deadline"));
  const sentences = [message.names.length && say(`${kind}.body`), values.time && deadline];
  return {
    title: say(`${kind}.title`) || "Kamchatka",
    body: sentences.filter(Boolean).join(" "),
    lang,
    // A game's latest news replaces its earlier, and still sounds.
    tag: message.game_id,
    renotify: true,
    // Not the message's URL: this device's token belongs to this origin.
    data: { path: `/g/${message.game_id}`, outranksStart: !OPENING.test(kind) },
  };
}
