import { t } from "./text";
import "./layers/fog.css";

/** Says why a map is all fog. It lies over the middle of its positioned parent. */
export function FogNotice({ to }: { to: "spectator" | "out" | "shared" }) {
  return (
    <p class="fog-notice">
      <b>{t("fog")}</b> {t(`fog.${to}`)}
    </p>
  );
}
