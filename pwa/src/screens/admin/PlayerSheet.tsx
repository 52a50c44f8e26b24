import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { player, refreshPlayer } from "../../api/identity";
import type { Player, RecoverPlayerResponse } from "../../api/types";
import { Button } from "../../design/Button";
import { OneUseCode } from "../../design/OneUseCode";
import { Sheet } from "../../design/Sheet";
import { useAttempt } from "../../design/toast";
import { ActButton, ONCE } from "./ActButton";
import { t } from "./text";

interface Props {
  member: Player;
  onChange(): Promise<void>;
  onClose(): void;
}

export function marksOf(member: Player): string[] {
  const marks = (["banned", "admin", "program"] as const).filter((mark) => member[mark]);
  return [...marks.map((mark) => t(`mark.${mark}`)), member.id];
}

/** All that an admin can do about one player. */
export function PlayerSheet({ member, onChange, onClose }: Props) {
  const code = useSignal<RecoverPlayerResponse | undefined>(undefined);
  const [busy, run] = useAttempt();
  const [{ name }, named] = [member, { player_id: member.id }];
  const itself = member.id === player.value?.id;
  const recover = async () => {
    code.value = await call("RecoverPlayer", named);
  };
  if (code.value) {
    return (
      <Sheet title={name} onClose={onClose}>
        <p>{t("recover.text", { name })}</p>
        <OneUseCode
          code={code.value.code}
          link={code.value.link}
          expires={code.value.expire_time}
        />
      </Sheet>
    );
  }
  const promotion = member.admin ? "unmakeAdmin" : "makeAdmin";
  return (
    <Sheet title={name} onClose={onClose}>
      <p class="soft">{marksOf(member).join(" · ")}</p>
      <Button icon="list" href={`/admin?show=games&player=${member.id}`}>
        {t("theirGames")}
      </Button>
      <Button icon="key" busy={busy} onClick={() => run(recover)}>
        {t("recover")}
      </Button>
      <ActButton
        icon="shield"
        label={t(promotion)}
        question={{ title: t(`${promotion}.ask`, { name }), text: t(`${promotion}.text`) }}
        act={() => call(member.admin ? "UnmakeAdmin" : "MakeAdmin", named)}
        onDone={itself ? refreshPlayer : onChange}
      />
      {!itself && (
        <ActButton
          kind={member.banned ? "plain" : "danger"}
          label={t(member.banned ? "unban" : "ban")}
          question={member.banned ? undefined : banQuestion(name)}
          act={() => call(member.banned ? "UnbanPlayer" : "BanPlayer", named)}
          onDone={onChange}
        />
      )}
      {!itself && (
        <ActButton
          kind="danger"
          icon="trash"
          label={t("erase")}
          question={{ title: t("erase.ask", { name }), text: t("erase.text") }}
          act={() => call("ErasePlayer", named, ONCE)}
          onDone={onChange}
        />
      )}
    </Sheet>
  );
}

export function banQuestion(name: string) {
  return { title: t("ban.ask", { name }), text: t("ban.text") };
}
