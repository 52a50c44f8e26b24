import { useSignal } from "@preact/signals";
import { NameField } from "../../design/forms/NameField";
import { usePages } from "../../features/answers/usePages";
import { noteNames } from "../../i18n/people";
import { marksOf, PlayerSheet } from "./PlayerSheet";
import { Lines, Opener, Rows } from "./Rows";
import { t } from "./text";

export function Players() {
  const name = useSignal("");
  const openId = useSignal("");
  const pages = usePages("ListAllPlayers", { name: name.value }, { linger: true });
  const players = pages.value?.flatMap((page) => page.players);
  noteNames(players ?? []);
  const open = players?.find(({ id }) => id === openId.value);
  return (
    <>
      <NameField label={t("players.search")} name={name} />
      <Rows
        answer={pages}
        items={players}
        none={t("players.none")}
        row={(member) => (
          <li key={member.id}>
            <Opener onOpen={() => (openId.value = member.id)}>
              <Lines title={member.name} notes={marksOf(member)} />
            </Opener>
          </li>
        )}
      />
      {open && (
        <PlayerSheet member={open} onChange={pages.reload} onClose={() => (openId.value = "")} />
      )}
    </>
  );
}
