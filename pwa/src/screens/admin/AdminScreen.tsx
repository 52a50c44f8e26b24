import { player } from "../../api/identity";
import { Choice } from "../../design/forms/Choice";
import { Page } from "../../design/Page";
import { navigate, query } from "../../platform/router";
import { Acts } from "./Acts";
import { Boards } from "./Boards";
import { Games } from "./Games";
import { Invitations } from "./Invitations";
import { Overview } from "./Overview";
import { Players } from "./Players";
import { Reports } from "./Reports";
import { t } from "./text";
import "./admin.css";

const PARTS = {
  players: Players,
  invitations: Invitations,
  reports: Reports,
  games: Games,
  stored: () => (
    <>
      <Overview />
      <Boards />
    </>
  ),
  acts: Acts,
};
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

export function AdminScreen() {
  const shown = NAMES.find((name) => name === query("show")) ?? "players";
  const Part = PARTS[shown];
  if (!player.value?.admin) {
    return (
      <Page title={t("title")}>
        <p class="card">{t("notAdmin")}</p>
      </Page>
    );
  }
  return (
    <Page title={t("title")} back="/settings">
      <div class="admin-parts">
        <Choice
          hideLabel
          label={t("show")}
          value={shown}
          options={NAMES.map((value) => ({ value, label: t(value) }))}
          onChange={(name) => navigate(`?show=${name}`, { replace: true })}
        />
      </div>
      <Part />
    </Page>
  );
}
