import { useSignal } from "@preact/signals";
import { call } from "../../api/call";
import { NameField } from "../../design/forms/NameField";
import { noteNames } from "../../i18n/people";
import { marksOf, PlayerSheet } from "./PlayerSheet";
import { Lines, Opener, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";

export function Players() {
  const name = useSignal("");
  const openId = useSignal("");
  const pages = usePages(async (page_token) => {
    const page = await call("ListAllPlayers", { name: name.value, page_token });
    noteNames(page.players);
    return [page.players, page.next_page_token];
  }, name.value);
  const open = pages.items?.find(({ id }) => id === openId.value);
  return (
    <>
      <NameField label={t("players.search")} name={name} />
      <Rows
        pages={pages}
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
