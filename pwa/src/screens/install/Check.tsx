import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { player } from "../../api/identity";
import { firstTrusted, type LocalHttps } from "../../api/localHttps";
import { Button } from "../../design/Button";
import { useAttempt } from "../../design/toast";
import { leaveFor } from "./carrying";
import { Status } from "./Status";
import { t } from "./text";

export function Check({ offer }: { offer: LocalHttps }) {
  const trusted = useSignal<string | undefined>(undefined);
  const failed = useSignal(false);
  const [busy, run] = useAttempt();
  const look = async () => {
    trusted.value = await firstTrusted(offer.origins);
  };
  useEffect(() => {
    // The guest comes back from the system's settings.
    const lookIfShown = () => void (document.hidden || look());
    lookIfShown();
    document.addEventListener("visibilitychange", lookIfShown);
    return () => document.removeEventListener("visibilitychange", lookIfShown);
  }, [offer]);
  const check = async () => {
    failed.value = false;
    await look();
    failed.value = !trusted.value;
  };

  const origin = trusted.value;
  const lasting = origin && new URL(origin).hostname.endsWith(".local");
  return (
    <section class="card stack">
      <h2>{t("check")}</h2>
      {origin ? (
        <Status icon="check">
          {t("check.worked")}{" "}
          {player.value && `${t("check.carries", { name: player.value.name })} `}
          {!lasting && t("check.address")}
        </Status>
      ) : failed.value ? (
        <Status icon="warning">
          {t("check.failed", { port: new URL(offer.origins[0] ?? "").port || "443" })}
        </Status>
      ) : (
        <Status icon="info">{t("check.waiting")}</Status>
      )}
      <Button
        kind={origin ? "primary" : "plain"}
        icon={origin ? "arrow-right" : "shield"}
        busy={busy}
        onClick={() => run(origin ? () => leaveFor(origin) : check)}
      >
        {t(origin ? "continue" : "check.action")}
      </Button>
    </section>
  );
}
