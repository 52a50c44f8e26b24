import { call } from "../../api/call";
import { usePages } from "../../features/answers/usePages";
import { ActButton, ONCE } from "./ActButton";
import { Lines, Rows } from "./Rows";
import { t } from "./text";

export function Boards() {
  const pages = usePages("ListAllBoards", {});
  return (
    <>
      <h2>{t("boards")}</h2>
      <Rows
        answer={pages}
        items={pages.value?.flatMap((page) => page.boards)}
        none={t("boards.none")}
        row={({ id, name, territory_count }) => (
          <li key={id} class="row">
            <Lines title={name} notes={[t("boards.size", { count: territory_count })]} />
            <ActButton
              label={t("removeBoard")}
              question={{ title: t("removeBoard.ask", { name }), text: t("removeBoard.text") }}
              act={() => call("RemoveBoard", { board_id: id }, ONCE)}
              onDone={pages.reload}
            />
          </li>
        )}
      />
    </>
  );
}
