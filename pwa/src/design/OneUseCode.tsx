import { formatCode } from "../api/server";
import { language } from "../i18n/language";
import { CopyButton } from "./CopyButton";
import { QrCode } from "./QrCode";
import { t } from "./text";

interface Props {
  code: string;
  /** Opens the app with the code filled in. */
  link: string;
  expires?: string;
}

/** A code for another device, to be scanned, typed or sent. */
export function OneUseCode({ code, link, expires }: Props) {
  const when = { weekday: "long", hour: "numeric", minute: "2-digit" } as const;
  const time = expires && new Date(expires).toLocaleString(language.value, when);
  return (
    <div class="one-use stack">
      <QrCode text={link} label={t("scan")} />
      <p class="code">{formatCode(code)}</p>
      {time && <p class="soft">{t("oneUse", { time })}</p>}
      <CopyButton text={link} label={t("copyLink")} />
    </div>
  );
}
