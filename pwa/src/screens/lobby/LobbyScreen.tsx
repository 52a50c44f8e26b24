import type { Feed } from "../../api/feed/feed";
import { isHost, mySeats } from "../../api/identity";
import { Button } from "../../design/Button";
import { confirm } from "../../design/confirm";
import { lazyScreen } from "../../design/lazy";
import { Page } from "../../design/Page";
import { attempt, toast } from "../../design/toast";
import { BoardCard } from "../../features/boards/BoardCard";
import { Chat } from "../../features/chat/Chat";
import { useFreshChat } from "../../features/chat/freshChat";
import { Invitation } from "../../features/invitation/Invitation";
import { TakenSeat, takenSeats, takenTitle } from "../../features/invitation/TakenSeat";
import { PushSwitch } from "../../features/notifications/PushSwitch";
import { canPush } from "../../features/notifications/push";
import { useOffers } from "../../features/offers/useOffers";
import { ruleName } from "../../features/rules/names";
import { RuleChanges, ruleChanges } from "../../features/rules/RuleChanges";
import { navigate } from "../../platform/router";
import { changeBoard, seatQuestion } from "./boardChoice";
import { leave } from "./departures";
import { NextStep } from "./NextStep";
import { RemovedGuests } from "./RemovedGuests";
import { RulesCard } from "./RulesCard";
import { SeatList } from "./SeatList";
import { unfilledSeats } from "./start";
import { areUneven } from "./teams/evenness";
import { t } from "./text";
import "./lobby.css";

const startingBoard = lazyScreen(async () => (await import("./StartingBoard")).StartingBoard);

export function LobbyScreen({ feed }: { feed: Feed }) {
  useFreshChat(feed, (preview) => preview && toast(preview));
  const game = feed.game.value;
  const may = useOffers(game);
  if (!game) return null;
  const seated = mySeats(game).length > 0;
  const host = game.seats.find((seat) => seat.player_id === game.host_player_id);
  const hosted = host ? t("lobby.of", { name: host.name }) : t("lobby.organised");
  const title = isHost(game) ? t("lobby") : hosted;

  const ready =
    isHost(game) && may("START") && unfilledSeats(game).length === 0 && !areUneven(game);
  const calling = may("ACCEPT") ? seatQuestion(game) : ready ? t("ready") : undefined;
  const StartingBoard = game.from_position && startingBoard().Screen;

  const goAway = () => attempt(async () => (await leave(feed, game)) && navigate("/"));
  const callOff = async () => {
    const question = { title: t("callOff"), text: t("callOff.text"), action: t("callOff.action") };
    if (!(await confirm({ ...question, danger: true }))) return;
    if (await attempt(() => feed.table({ call_off: {} }))) navigate("/");
  };

  const invitation = (
    <section aria-label={t("invite")}>
      <Invitation id={game.id} />
    </section>
  );
  // A table that is listed, or whose seats are all kept, fills without its link.
  const linkFirst =
    isHost(game) && !game.listed && (!game.invited_player_ids?.length || may("INVITE"));
  const changes = ruleChanges(feed);
  const footer = <NextStep feed={feed} game={game} onLeave={goAway} />;
  return (
    <Page title={title} calling={calling} wide footer={footer}>
      <div class="stack">
        {takenSeats(game).length > 0 && (
          <section class="card stack lobby-news" role="alert">
            <h2>{takenTitle()}</h2>
            <TakenSeat feed={feed} game={game} />
          </section>
        )}
        {changes.length > 0 && (
          <section class="card stack lobby-news" role="alert">
            <h2>{ruleName("changed")}</h2>
            <RuleChanges changes={changes} />
          </section>
        )}
        {linkFirst && invitation}
        {StartingBoard && <StartingBoard feed={feed} game={game} />}
        <SeatList feed={feed} game={game} />
        {may("LET_BACK") && <RemovedGuests feed={feed} game={game} />}
      </div>
      <div class="stack">
        {game.rules && !game.from_position && (
          <BoardCard
            rules={game.rules}
            onChoose={may("CHANGE_RULES") ? (id) => changeBoard(feed, id) : undefined}
          />
        )}
        <RulesCard feed={feed} game={game} />
        {!linkFirst && invitation}
        {seated && canPush() && (
          <div class="card">
            <PushSwitch />
          </div>
        )}
        {seated && (
          <section class="card stack lobby-chat">
            <h2>{t("chat")}</h2>
            <Chat feed={feed} />
          </section>
        )}
        <div class="actions">
          <Button kind="quiet" icon="tv" href={`/g/${game.id}/table`}>
            {t("tableScreen")}
          </Button>
          {may("LEAVE") && (
            <Button kind="quiet" icon="close" onClick={goAway}>
              {t("leave")}
            </Button>
          )}
          {may("CALL_OFF") && (
            <Button kind="quiet" icon="trash" onClick={callOff}>
              {t("callOff")}
            </Button>
          )}
        </div>
      </div>
    </Page>
  );
}
