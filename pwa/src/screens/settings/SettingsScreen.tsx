import { useSignal, useSignalEffect } from "@preact/signals";
import { player, rename } from "../../api/identity";
import { optionsOf } from "../../api/options";
import { server } from "../../api/server";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { NameField } from "../../design/forms/NameField";
import { Switch } from "../../design/forms/Switch";
import { Page } from "../../design/Page";
import { toast, useAttempt } from "../../design/toast";
import { botLevel } from "../../features/quickGame/quickGame";
import { RecordLink } from "../../features/results/links";
import { chosenLanguage, LANGUAGES, type Language, language } from "../../i18n/language";
import { botLevelName } from "../../i18n/names";
import { sound, type Theme, theme } from "../../platform/preferences";
import { Devices } from "./Devices";
import { YourData } from "./data/YourData";
import { Installing } from "./Installing";
import { Membership } from "./Membership";
import { t } from "./text";
import "./settings.css";

const THEMES: Theme[] = ["system", "light", "dark"];

export function SettingsScreen() {
  const levels = optionsOf().bot_levels;
  const languages = Object.entries(LANGUAGES).map(([value, name]) => ({
    value: value as Language,
    label: <span lang={value}>{name}</span>,
  }));
  return (
    <Page title={t("title")} wide>
      <div class="stack">
        <div class="card stack">
          <NameForm />
          <Choice
            label={t("language")}
            value={language.value}
            options={languages}
            onChange={(value) => (chosenLanguage.value = value)}
          />
          <Choice
            label={t("theme")}
            value={theme.value}
            options={THEMES.map((value) => ({ value, label: t(`theme.${value}`) }))}
            onChange={(value) => (theme.value = value)}
          />
          {levels.length > 0 && (
            <Choice
              label={t("bots")}
              value={botLevel.value}
              options={levels.map((value) => ({ value, label: botLevelName(value) }))}
              onChange={(value) => (botLevel.value = value)}
            />
          )}
          <Switch label={t("sound")} checked={sound.value} onChange={(on) => (sound.value = on)} />
        </div>
        <Membership />
        <Installing />
        <RecordLink />
      </div>
      <div class="stack">
        <Devices />
        {player.value && <YourData player={player.value} />}
        <div class="settings-about soft">
          <p>
            Kamchatka {server.value?.version}. {t("about")}
          </p>
          <a href="/licenses.txt" target="_blank" rel="noopener">
            {t("licenses")}
          </a>
        </div>
      </div>
    </Page>
  );
}

function NameForm() {
  const name = useSignal("");
  const [busy, run] = useAttempt();
  useSignalEffect(() => {
    name.value = player.value?.name ?? "";
  });
  const typed = name.value.trim();
  const save = async (event: Event) => {
    event.preventDefault();
    if (await run(() => rename(typed))) toast(t("name.saved"));
  };
  return (
    <form class="row settings-name" onSubmit={save}>
      <NameField label={t("name")} name={name} />
      <Button type="submit" busy={busy} disabled={!typed || typed === player.value?.name}>
        {t("save")}
      </Button>
    </form>
  );
}
