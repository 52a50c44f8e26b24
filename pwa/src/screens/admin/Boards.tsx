import { call } from "../../api/call";
import { ActButton, ONCE } from "./ActButton";
import { Lines, Rows } from "./Rows";
import { t } from "./text";
import { usePages } from "./usePages";

export function Boards() {
  const pages = usePages(async (page_token) => {
    const page = await call("ListAllBoards", { page_token });
    return [page.boards, page.next_page_token];
  });
  return (
    <>
      <h2>{t("boards")}</h2>
      <Rows
        pages={pages}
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
