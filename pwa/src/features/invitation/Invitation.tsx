import { formatCode, gameLink } from "../../api/server";
import { Button } from "../../design/Button";
import { CopyButton } from "../../design/CopyButton";
import { QrCode } from "../../design/QrCode";
import { t } from "./text";
import "./invitation.css";

/** The three ways into a game: its QR code, its code and its link. */
export function Invitation({ id }: { id: string }) {
  const link = gameLink(id);
  const share = () => navigator.share({ title: "Kamchatka", url: link }).catch(() => undefined);
  return (
    <div class="invitation">
      <QrCode text={link} label={t("invite.qr")} />
      <div>
        <span class="label">{t("invite.code")}</span>
        <p class="code">{formatCode(id)}</p>
        <p class="hint">{t("invite.how")}</p>
      </div>
      <p class="invitation-link">{link}</p>
      <div class="actions">
        <CopyButton text={link} label={t("invite.copy")} />
        {"share" in navigator && (
          <Button icon="share" onClick={share}>
            {t("invite.share")}
          </Button>
        )}
      </div>
    </div>
  );
}
