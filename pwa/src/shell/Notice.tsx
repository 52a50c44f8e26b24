import type { ComponentChildren } from "preact";
import { signedOut } from "../api/credentials";
import { Button } from "../design/Button";
import { Sheet } from "../design/Sheet";
import { navigate } from "../platform/router";
import { useTitle } from "../platform/title";
import { t } from "./text";

interface Props {
  title: string;
  text: string;
  children?: ComponentChildren;
}

/** A whole screen that says why there is nothing else to see. */
export function Notice({ title, text, children }: Props) {
  useTitle(title);
  return (
    <main class="notice">
      <img src="/icon.svg" alt="" width="72" height="72" />
      <h1>{title}</h1>
      <p class="soft">{text}</p>
      {children ?? <HomeButton />}
    </main>
  );
}

export function HomeButton() {
  return (
    <Button kind="primary" icon="home" href="/">
      {t("home")}
    </Button>
  );
}

/** Over any screen and in every tab, until it is answered in one of them. */
export function SignedOut() {
  if (!signedOut.value) return null;
  const close = () => (signedOut.value = false);
  const enterCode = () => {
    close();
    navigate("/settings#code=");
  };
  return (
    <Sheet title={t("signedOut.title")} onClose={close}>
      <p>{t("signedOut.text")}</p>
      <Button kind="primary" onClick={enterCode}>
        {t("signedOut.action")}
      </Button>
    </Sheet>
  );
}

export function Waiting({ failed }: { failed?: boolean }) {
  if (!failed) {
    return (
      <main class="notice waiting" aria-busy="true" aria-label={t("loading")}>
        <i />
        <i />
        <i />
      </main>
    );
  }
  // The texts may be what failed to load.
  return (
    <Notice title={t("failed.title") || "Kamchatka"} text={t("failed.text")}>
      <Button kind="primary" onClick={() => location.reload()}>
        {t("reload") || "Reload"}
      </Button>
    </Notice>
  );
}
