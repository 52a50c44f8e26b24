import type { ComponentChildren } from "preact";
import { banned, screenToken } from "../../api/admission";
import { player, refreshPlayer } from "../../api/identity";
import { Button } from "../../design/Button";
import { CodeForm } from "../../design/forms/CodeForm";
import { toast, useAttempt } from "../../design/toast";
import { fragment, path } from "../../platform/router";
import { useTitle } from "../../platform/title";
import { JoinForm } from "./JoinForm";
import { knock } from "./knock";
import { t } from "./text";
import "./door.css";

/** What stands in every screen's place until the server lets this browser in. */
export function DoorScreen() {
  const invitation = fragment("invite");
  if (banned.value) return <Banned />;
  if (player.value) {
    return (
      <Door title={t("member.title")} text={t("member.text", { name: player.value.name })}>
        <Button kind="primary" icon="home" href="/">
          {t("member.action")}
        </Button>
      </Door>
    );
  }
  if (invitation) {
    return (
      <Door title={t("invited.title")} text={t("invited.text")}>
        <JoinForm invitation={invitation} />
      </Door>
    );
  }
  const kind = screenToken.value ? "watching" : path.value.endsWith("/table") ? "tv" : "closed";
  return (
    <Door title={t(`${kind}.title`)} text={t(`${kind}.text`)}>
      <CodeForm
        key={`${kind} ${fragment("code")}`}
        label={t(`${kind}.code`)}
        action={t("continue")}
        initial={fragment("code") ?? ""}
        onSubmit={knock}
      />
    </Door>
  );
}

function Banned() {
  const [busy, run] = useAttempt();
  const check = async () => {
    await refreshPlayer();
    if (banned.value) toast(t("banned.still"));
  };
  return (
    <Door title={t("banned.title")} text={t("banned.text", { name: player.value?.name ?? "" })}>
      <Button busy={busy} onClick={() => run(check)}>
        {t("banned.action")}
      </Button>
    </Door>
  );
}

function Door(props: { title: string; text: string; children: ComponentChildren }) {
  useTitle(props.title);
  return (
    <main class="door stack">
      <img src="/icon.svg" alt="" width="72" height="72" />
      <h1>{props.title}</h1>
      <p class="soft">{props.text}</p>
      {props.children}
    </main>
  );
}
