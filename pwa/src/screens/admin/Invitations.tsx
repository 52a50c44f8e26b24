import { useSignal } from "@preact/signals";
import { membersOnly } from "../../api/admission";
import { call } from "../../api/call";
import { server } from "../../api/server";
import type { CreateInviteCodeResponse, InviteCode } from "../../api/types";
import { Button } from "../../design/Button";
import { Choice } from "../../design/forms/Choice";
import { OneUseCode } from "../../design/OneUseCode";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { ago } from "../../i18n/format";
import { ActButton, ONCE } from "./ActButton";
import { Lines, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";
import { whoIs } from "./whoIs";

const USES = [1, 5, 10, 50];

export function Invitations() {
  const uses = useSignal(1);
  const made = useSignal<CreateInviteCodeResponse | undefined>(undefined);
  const [busy, run] = useAttempt();
  const pages = usePages(async () => [(await call("ListInviteCodes", {})).invites, ""]);
  const invite = async () => {
    made.value = await call("CreateInviteCode", { uses: uses.value });
    await pages.reload();
  };
  return (
    <>
      {server.value && !membersOnly.value && <p class="note">{t("invitations.open")}</p>}
      <div class="card stack">
        <Choice
          label={t("invite.uses")}
          value={uses.value}
          options={USES.map((value) => ({ value, label: value }))}
          onChange={(value) => (uses.value = value)}
        />
        <Button kind="primary" icon="plus" busy={busy} onClick={() => run(invite)}>
          {t("invite")}
        </Button>
      </div>
      <Rows
        pages={pages}
        none={t("invitations.none")}
        row={(one) => (
          <li key={one.id} class="row">
            <Lines title={letsIn(one)} notes={[expiry(one), t("by", { name: whoIs(one.maker) })]} />
            <ActButton
              label={t("revoke")}
              act={() => call("RevokeInviteCode", { invite_id: one.id }, ONCE)}
              onDone={pages.reload}
            />
          </li>
        )}
      />
      {made.value && (
        <Sheet title={t("invite.title")} onClose={() => (made.value = undefined)}>
          <p>{t("invite.text")}</p>
          <OneUseCode code={made.value.code} link={made.value.link} />
          <p class="soft">{`${letsIn(made.value.invite)} · ${expiry(made.value.invite)}`}</p>
        </Sheet>
      )}
    </>
  );
}

function letsIn({ uses_left, admin }: InviteCode): string {
  return t(admin ? "invite.admins" : "invite.players", { count: uses_left });
}

function expiry({ expire_time = "" }: InviteCode): string {
  return t("invite.expires", { when: ago(expire_time) });
}
