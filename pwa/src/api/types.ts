// Generated from proto/ by scripts/generate_app_types.py. Do not edit.

/** A message as it is sent: any field may be left out. */
export type Sparse<T> = T extends readonly (infer Item)[]
  ? readonly Sparse<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Sparse<T[Field]> }
    : T;

export type ActKind =
  | "ACT_KIND_UNSPECIFIED"
  | "ACT_KIND_MAKE_ADMIN"
  | "ACT_KIND_UNMAKE_ADMIN"
  | "ACT_KIND_BAN"
  | "ACT_KIND_UNBAN"
  | "ACT_KIND_RECOVER"
  | "ACT_KIND_ERASE"
  | "ACT_KIND_INVITE"
  | "ACT_KIND_REVOKE_INVITATION"
  | "ACT_KIND_REMOVE_MESSAGE"
  | "ACT_KIND_DISMISS_REPORT"
  | "ACT_KIND_REMOVE_BOARD"
  | "ACT_KIND_STAND_IN"
  | "ACT_KIND_END_GAME"
  | "ACT_KIND_DELETE_GAME"
  | "ACT_KIND_INVITE_ADMIN";

export type Symbol =
  | "SYMBOL_UNSPECIFIED"
  | "SYMBOL_INFANTRY"
  | "SYMBOL_CAVALRY"
  | "SYMBOL_ARTILLERY";

export type Verdict =
  | "VERDICT_UNSPECIFIED"
  | "VERDICT_GOOD"
  | "VERDICT_INACCURACY"
  | "VERDICT_MISTAKE"
  | "VERDICT_BLUNDER";

export type ReasonCode =
  | "REASON_CODE_UNSPECIFIED"
  | "REASON_CODE_OPEN_TO_ELIMINATION"
  | "REASON_CODE_CONTINENT_NOT_HELD"
  | "REASON_CODE_POOR_ODDS"
  | "REASON_CODE_MISSED_ELIMINATION"
  | "REASON_CODE_NO_CARD"
  | "REASON_CODE_TROOPS_INLAND"
  | "REASON_CODE_TRADED_EARLY"
  | "REASON_CODE_TRADED_LATE"
  | "REASON_CODE_RIVAL_WOUNDED"
  | "REASON_CODE_MISSED_WIN"
  | "REASON_CODE_SPREAD_THIN"
  | "REASON_CODE_MISSED_CONTINENT"
  | "REASON_CODE_RIVAL_CONTINENT_LEFT"
  | "REASON_CODE_TROOPS_SCATTERED"
  | "REASON_CODE_STRONGER_PLAN";

export type StepKind =
  | "STEP_KIND_UNSPECIFIED"
  | "STEP_KIND_TRADE"
  | "STEP_KIND_PLACE"
  | "STEP_KIND_ATTACK"
  | "STEP_KIND_OCCUPY"
  | "STEP_KIND_FORTIFY";

export type Reason =
  | "INVALID_FIELD"
  | "UNKNOWN_FIELD"
  | "MALFORMED_REQUEST"
  | "UNKNOWN_TERRITORY"
  | "UNKNOWN_CARD"
  | "UNKNOWN_BOT"
  | "UNKNOWN_SEAT"
  | "SEAT_REQUIRED"
  | "REQUEST_ID_REUSED"
  | "IMPOSSIBLE_RULES"
  | "IMPOSSIBLE_POSITION"
  | "FILE_UNREADABLE"
  | "FILE_TOO_NEW"
  | "FILE_ALTERED"
  | "PUSH_SERVICE_REFUSED"
  | "FILE_IS_BACKUP"
  | "MAP_UNPLAYABLE"
  | "GAME_NOT_FOUND"
  | "BOARD_NOT_FOUND"
  | "CODE_NOT_FOUND"
  | "DEVICE_NOT_FOUND"
  | "ROUTE_NOT_FOUND"
  | "PLAYER_NOT_FOUND"
  | "MESSAGE_NOT_FOUND"
  | "NOT_YOUR_SEAT"
  | "NOT_IN_GAME"
  | "NOT_HOST"
  | "REMOVED_BY_HOST"
  | "AMONG_STRANGERS"
  | "NOT_ADMIN"
  | "BANNED"
  | "INVITATION_REQUIRED"
  | "OWN_GAME"
  | "TOO_LARGE"
  | "LIMIT_REACHED"
  | "RATE_LIMITED"
  | "GAME_NOT_STARTED"
  | "GAME_STARTED"
  | "GAME_FINISHED"
  | "GAME_NOT_FINISHED"
  | "GAME_PAUSED"
  | "GAME_IMPORTED"
  | "GAME_FULL"
  | "SEAT_TAKEN"
  | "COLOR_TAKEN"
  | "SEATS_OPEN"
  | "SEATS_FIXED"
  | "SEAT_NOT_PLAYER"
  | "NO_CHANGE"
  | "VERSION_AHEAD"
  | "NO_TURN_THERE"
  | "NOT_YOUR_TURN"
  | "WRONG_PHASE"
  | "SEAT_OUT"
  | "SEAT_AWAY"
  | "TERRITORY_TAKEN"
  | "NOT_YOUR_TERRITORY"
  | "NOT_NEUTRAL_TERRITORY"
  | "OWN_TERRITORY"
  | "NOT_ADJACENT"
  | "NOT_CONNECTED"
  | "NOT_ENOUGH_TROOPS"
  | "TOO_MANY_TROOPS"
  | "TOO_MANY_DICE"
  | "TROOPS_TO_PLACE"
  | "MUST_TRADE"
  | "TRADE_NOT_ALLOWED"
  | "CARD_NOT_HELD"
  | "NOT_A_SET"
  | "NO_BONUS_THERE"
  | "NOT_STALLED"
  | "PAUSE_OVERRULED"
  | "STAND_IN_FIRST"
  | "HOLDER_CONNECTED"
  | "SEAT_TAKEN_BACK"
  | "RECIPIENT_GONE"
  | "STILL_PLAYING"
  | "ALLIED_TERRITORY"
  | "TEAMS_UNEVEN"
  | "NO_TEAM"
  | "ONE_SEAT_EACH"
  | "PEOPLE_AND_PROGRAMS"
  | "ALREADY_ASKED"
  | "NOT_BOTS_ALONE"
  | "NAME_TAKEN"
  | "STALE_VERSION"
  | "METHOD_NOT_ALLOWED"
  | "INTERNAL"
  | "STORE_UNAVAILABLE"
  | "SERVER_UNAVAILABLE"
  | "SERVER_BUSY"
  | "GAME_CORRUPT"
  | "TOKEN_REQUIRED"
  | "TOKEN_INVALID";

export type Actor =
  | "ACTOR_UNSPECIFIED"
  | "ACTOR_PLAYER"
  | "ACTOR_BOT"
  | "ACTOR_STAND_IN"
  | "ACTOR_CLOCK";

export type Ending =
  | "ENDING_UNSPECIFIED"
  | "ENDING_LAST_STANDING"
  | "ENDING_MISSION"
  | "ENDING_CAPITALS"
  | "ENDING_ROUND_LIMIT"
  | "ENDING_CALLED_OFF"
  | "ENDING_AGREEMENT"
  | "ENDING_MOVE_LIMIT"
  | "ENDING_ABANDONED"
  | "ENDING_SHARE"
  | "ENDING_STOPPED";

export type Absence =
  | "ABSENCE_UNSPECIFIED"
  | "ABSENCE_STEPPED_AWAY"
  | "ABSENCE_TIMED_OUT"
  | "ABSENCE_VOTED"
  | "ABSENCE_SENT_AWAY";

export type WaitReason =
  | "WAIT_REASON_UNSPECIFIED"
  | "WAIT_REASON_MOVE"
  | "WAIT_REASON_START"
  | "WAIT_REASON_ACCEPT"
  | "WAIT_REASON_END_VOTE"
  | "WAIT_REASON_AWAY_VOTE"
  | "WAIT_REASON_RESUME"
  | "WAIT_REASON_COME_BACK";

export type TableAction =
  | "TABLE_ACTION_UNSPECIFIED"
  | "TABLE_ACTION_LEAVE"
  | "TABLE_ACTION_EDIT_SEAT"
  | "TABLE_ACTION_CHANGE_RULES"
  | "TABLE_ACTION_SHUFFLE_SEATS"
  | "TABLE_ACTION_ADD_SEAT"
  | "TABLE_ACTION_REMOVE_SEAT"
  | "TABLE_ACTION_OPEN_SEAT"
  | "TABLE_ACTION_SEAT_BOT"
  | "TABLE_ACTION_CALL_OFF"
  | "TABLE_ACTION_PAUSE"
  | "TABLE_ACTION_RESUME"
  | "TABLE_ACTION_SET_CLOCK"
  | "TABLE_ACTION_START"
  | "TABLE_ACTION_CREATE_SEAT_CODE"
  | "TABLE_ACTION_VOTE_AWAY"
  | "TABLE_ACTION_ACCEPT"
  | "TABLE_ACTION_LET_BACK"
  | "TABLE_ACTION_CHOOSE_TEAM"
  | "TABLE_ACTION_INVITE";

export type ProgressKind =
  | "PROGRESS_KIND_UNSPECIFIED"
  | "PROGRESS_KIND_TERRITORIES"
  | "PROGRESS_KIND_STRONGHOLDS"
  | "PROGRESS_KIND_CONTINENT"
  | "PROGRESS_KIND_DESTROY"
  | "PROGRESS_KIND_CAPITALS"
  | "PROGRESS_KIND_OWN_CAPITAL";

export type Mode =
  | "MODE_UNSPECIFIED"
  | "MODE_CLASSIC"
  | "MODE_SECRET_MISSION"
  | "MODE_TWO_PLAYER"
  | "MODE_CAPITALS";

export type Setup =
  | "SETUP_UNSPECIFIED"
  | "SETUP_CLAIM"
  | "SETUP_DEAL"
  | "SETUP_AUTOMATIC";

export type FortifyRule =
  | "FORTIFY_RULE_UNSPECIFIED"
  | "FORTIFY_RULE_CHAIN"
  | "FORTIFY_RULE_ADJACENT";

export type CardValues =
  | "CARD_VALUES_UNSPECIFIED"
  | "CARD_VALUES_RISING"
  | "CARD_VALUES_FIXED";

export type Phase =
  | "PHASE_UNSPECIFIED"
  | "PHASE_LOBBY"
  | "PHASE_CLAIM"
  | "PHASE_DEPLOY"
  | "PHASE_CHOOSE_CAPITAL"
  | "PHASE_REINFORCE"
  | "PHASE_ATTACK"
  | "PHASE_DEFEND"
  | "PHASE_OCCUPY"
  | "PHASE_FORTIFY"
  | "PHASE_FINISHED";

export type SeatKind =
  | "SEAT_KIND_UNSPECIFIED"
  | "SEAT_KIND_OPEN"
  | "SEAT_KIND_PLAYER"
  | "SEAT_KIND_BOT"
  | "SEAT_KIND_NEUTRAL";

export type Color =
  | "COLOR_UNSPECIFIED"
  | "COLOR_ORANGE"
  | "COLOR_BLUE"
  | "COLOR_GREEN"
  | "COLOR_YELLOW"
  | "COLOR_RED"
  | "COLOR_PURPLE"
  | "COLOR_GRAY"
  | "COLOR_WHITE"
  | "COLOR_BLACK";

export type Defense =
  | "DEFENSE_UNSPECIFIED"
  | "DEFENSE_MOST_DICE"
  | "DEFENSE_ONE_DIE"
  | "DEFENSE_ASK";

export type NotificationKind =
  | "NOTIFICATION_KIND_UNSPECIFIED"
  | "NOTIFICATION_KIND_STARTED"
  | "NOTIFICATION_KIND_YOUR_TURN"
  | "NOTIFICATION_KIND_DEADLINE_NEAR"
  | "NOTIFICATION_KIND_MARKED_AWAY"
  | "NOTIFICATION_KIND_ENDED"
  | "NOTIFICATION_KIND_NEEDED"
  | "NOTIFICATION_KIND_RULES_CHANGED"
  | "NOTIFICATION_KIND_SEAT_TAKEN"
  | "NOTIFICATION_KIND_VOTED_AGAINST"
  | "NOTIFICATION_KIND_INVITED";

export interface GetOverviewRequest {
}

export interface GetOverviewResponse {
  players: number;
  games: number;
  boards: number;
  megabytes: number;
  backup_time: string;
}

export interface Act {
  id: string;
  time?: string;
  kind: ActKind;
  admin?: Player;
  player?: Player;
  game_id: string;
  subject: string;
}

export interface ListActsRequest {
  page_size: number;
  page_token: string;
}

export interface ListActsResponse {
  acts: Act[];
  next_page_token: string;
}

export interface ListAllPlayersRequest {
  name: string;
  page_size: number;
  page_token: string;
}

export interface ListAllPlayersResponse {
  players: Player[];
  next_page_token: string;
}

export interface BanPlayerRequest {
  player_id: string;
}

export interface BanPlayerResponse {
  player: Player;
}

export interface UnbanPlayerRequest {
  player_id: string;
}

export interface UnbanPlayerResponse {
  player: Player;
}

export interface MakeAdminRequest {
  player_id: string;
}

export interface MakeAdminResponse {
  player: Player;
}

export interface UnmakeAdminRequest {
  player_id: string;
}

export interface UnmakeAdminResponse {
  player: Player;
}

export interface RecoverPlayerRequest {
  player_id: string;
}

export interface RecoverPlayerResponse {
  code: string;
  link: string;
  expire_time: string;
}

export interface ErasePlayerRequest {
  player_id: string;
}

export interface ErasePlayerResponse {
  player_id: string;
}

export interface InviteCode {
  id: string;
  create_time?: string;
  expire_time?: string;
  uses_left: number;
  admin: boolean;
  maker?: Player;
}

export interface CreateInviteCodeRequest {
  uses: number;
  days: number;
  admin: boolean;
}

export interface CreateInviteCodeResponse {
  code: string;
  link: string;
  invite: InviteCode;
}

export interface ListInviteCodesRequest {
}

export interface ListInviteCodesResponse {
  invites: InviteCode[];
}

export interface RevokeInviteCodeRequest {
  invite_id: string;
}

export interface RevokeInviteCodeResponse {
}

export interface ListAllGamesRequest {
  unfinished: boolean;
  player_id: string;
  page_size: number;
  page_token: string;
}

export interface ListAllGamesResponse {
  games: GameSummary[];
  next_page_token: string;
}

export interface SeatStandInRequest {
  game_id: string;
  seat: number;
}

export interface SeatStandInResponse {
}

export interface EndGameRequest {
  game_id: string;
}

export interface EndGameResponse {
}

export interface DeleteGameRequest {
  game_id: string;
}

export interface DeleteGameResponse {
}

export interface Report {
  game_id: string;
  message?: ChatMessage;
  reporters: Player[];
}

export interface ListReportsRequest {
  page_size: number;
  page_token: string;
}

export interface ListReportsResponse {
  reports: Report[];
  next_page_token: string;
}

export interface DismissReportRequest {
  game_id: string;
  message_id: string;
}

export interface DismissReportResponse {
}

export interface RemoveMessageRequest {
  game_id: string;
  message_id: string;
}

export interface RemoveMessageResponse {
}

export interface ListAllBoardsRequest {
  page_size: number;
  page_token: string;
}

export interface ListAllBoardsResponse {
  boards: BoardSummary[];
  next_page_token: string;
}

export interface RemoveBoardRequest {
  board_id: string;
}

export interface RemoveBoardResponse {
}

export interface GetOddsRequest {
  attackers: number;
  defenders: number;
}

export interface GetOddsResponse {
  win_chance: number;
  expected_attacker_losses: number;
  expected_defender_losses: number;
}

export interface GetRouteOddsRequest {
  attackers: number;
  steps: RouteStep[];
  attack_dice: number;
}

export interface RouteStep {
  defenders: number;
  defense_dice: number;
}

export interface GetRouteOddsResponse {
  steps: StepOdds[];
}

export interface StepOdds {
  win_chance: number;
  expected_troops: number;
}

export interface GetAnalysisRequest {
  game_id: string;
}

export interface GetAnalysisResponse {
  turns: TurnAnalysis[];
  turning_points: TurningPoint[];
  luck: SeatLuck[];
  team_luck: TeamLuck[];
}

export interface TurnAnalysis {
  version: number;
  win_chances: number[];
  round: number;
  seat: number;
  troops: number[];
  territories: number[];
  income: number[];
  side_chances: number[];
}

export interface TurningPoint {
  start_version: number;
  version: number;
  round: number;
  turn_seat: number;
  seat: number;
  chance_before: number;
  chance_after: number;
}

export interface SeatLuck {
  seat: number;
  attacking?: Luck;
  defending?: Luck;
  overall?: Luck;
  faces: number[];
}

export interface TeamLuck {
  team: number;
  attacking?: Luck;
  defending?: Luck;
  overall?: Luck;
}

export interface Luck {
  rolls: number;
  losses: number;
  expected_losses: number;
  tail_chance: number;
}

export interface ListBoardsRequest {
}

export interface ListBoardsResponse {
  boards: BoardSummary[];
}

export interface BoardSummary {
  id: string;
  name: string;
  territory_count: number;
  built_in: boolean;
  continent_count: number;
  fewest_seats: number;
  most_seats: number;
  names: Record<string, string>;
}

export interface GetBoardRequest {
  board_id: string;
  game_id: string;
}

export interface GetBoardResponse {
  board: Board;
}

export interface GetDrawingRequest {
  board_id: string;
}

export interface GetDrawingResponse {
  drawing: Drawing;
}

export interface ImportBoardRequest {
  chunk: string;
  file_name: string;
}

export interface ImportBoardResponse {
  board: Board;
  warnings: string[];
  flaws: MapFlaw[];
}

export interface MapFlaw {
  cause: string;
  line: number;
  name: string;
}

export interface GenerateBoardRequest {
  territories: number;
  seed: string;
}

export interface GenerateBoardResponse {
  board: Board;
}

export interface Board {
  id: string;
  continents: Continent[];
  territories: Territory[];
  title: string;
  missions: Mission[];
  wild_cards: number;
  drawing_hash: string;
}

export interface Continent {
  id: string;
  name: string;
  bonus: number;
}

export interface Territory {
  id: string;
  name: string;
  continent: string;
  neighbors: string[];
  symbol: Symbol;
}

export interface ChatMessage {
  id: string;
  seat: number;
  name: string;
  to_seat: number;
  text: string;
  time?: string;
  player_id: string;
  to_player_id: string;
  to_name: string;
  to_team: number;
}

export interface SendChatRequest {
  game_id: string;
  seat: number;
  to_seat: number;
  text: string;
  request_id: string;
  to_player_id: string;
  to_team: boolean;
}

export interface SendChatResponse {
  message: ChatMessage;
}

export interface ListChatRequest {
  game_id: string;
  page_size: number;
  page_token: string;
}

export interface ListChatResponse {
  messages: ChatMessage[];
  next_page_token: string;
}

export interface GetReviewRequest {
  game_id: string;
  seat: number;
  most_turns: number;
}

export interface GetReviewResponse {
  turns: TurnReview[];
  seat: number;
  turn_count: number;
  accuracy: number;
  luck: number;
  best_turn: number;
  worst_turns: number[];
}

export interface TurnReview {
  start_version: number;
  version: number;
  round: number;
  chance_before: number;
  chance_after: number;
  luck: number;
  skill: number;
  loss: number;
  verdict: Verdict;
  reasons: TurnReason[];
  played: PlanStep[];
  better: PlanStep[];
  chance_better: number;
  defense_luck: number;
  stand_in: boolean;
}

export interface TurnReason {
  code: ReasonCode;
  seat: number;
  source: string;
  territory: string;
  continent: string;
  troops: number;
  defenders: number;
  territories: number;
  cards: number;
  odds: number;
}

export interface PlanStep {
  kind: StepKind;
  source: string;
  target: string;
  troops: number;
  staying: number;
  cards: string[];
  attackers: number;
  defenders: number;
  odds: number;
  conquers: boolean;
}

export interface TryTurnRequest {
  game_id: string;
  start_version: number;
  seed: string;
  commands: Command[];
}

export interface TryTurnResponse {
  game: Game;
  move: Move;
  over: boolean;
}

export interface GradeTurnRequest {
  game_id: string;
  start_version: number;
  seed: string;
  commands: Command[];
}

export interface GradeTurnResponse {
  turn: TurnReview;
}

export interface TakeHintRequest {
  game_id: string;
}

export interface TakeHintResponse {
  steps: PlanStep[];
  version: number;
}

export interface Command {
  claim?: Claim;
  place?: Place;
  choose_capital?: ChooseCapital;
  trade?: Trade;
  attack?: Attack;
  defend?: Defend;
  occupy?: Occupy;
  end_attack?: EndAttack;
  fortify?: Fortify;
  end_turn?: EndTurn;
  set_defense?: SetDefense;
  resign?: Resign;
  come_back?: ComeBack;
  step_away?: StepAway;
  auto_setup?: AutoSetup;
  vote_away?: VoteAway;
  vote_end?: VoteEnd;
}

export interface Claim {
  territory: string;
}

export interface Place {
  troops: Record<string, number>;
}

export interface ChooseCapital {
  territory: string;
}

export interface Trade {
  cards: string[];
  bonus_territory: string;
}

export interface Attack {
  source: string;
  target: string;
  dice: number;
  blitz: boolean;
  keep: number;
}

export interface Defend {
  dice: number;
}

export interface Occupy {
  troops: number;
}

export interface EndAttack {
}

export interface Fortify {
  source: string;
  target: string;
  troops: number;
}

export interface EndTurn {
}

export interface SetDefense {
  defense: Defense;
}

export interface Resign {
}

export interface ComeBack {
}

export interface StepAway {
}

export interface AutoSetup {
}

export interface VoteAway {
  seat: number;
}

export interface VoteEnd {
  withdraw: boolean;
}

export interface Drawing {
  width: number;
  height: number;
  territories: DrawnTerritory[];
  continents: DrawnContinent[];
  divides: string;
  walls: string;
  lanes: Lane[];
  gates: Lane[];
  compass: number[];
  names: Record<string, string>;
  credit: string;
}

export interface DrawnTerritory {
  id: string;
  continent: string;
  names: Record<string, string>;
  path: string;
  badge: number[];
  posts: number[];
  box: number[];
}

export interface DrawnContinent {
  id: string;
  bonus: number;
  names: Record<string, string>;
  label: number[];
  waters: string;
  tint: number;
}

export interface Lane {
  source: string;
  target: string;
  curve: number[];
  one_way: boolean;
}

export interface Move {
  version: number;
  seat: number;
  time?: string;
  events: Event[];
  actor: Actor;
  command?: Command;
  table_command?: TableCommand;
  server_command?: ServerCommand;
  player_id: string;
  changes: TerritoryChange[];
  seats: Seat[];
  phase: Phase;
  turn_seat: number;
  round: number;
  sets_traded: number;
}

export interface TerritoryChange {
  territory: string;
  owner: number;
  troops: number;
}

export interface Event {
  turn_started?: TurnStarted;
  cards_traded?: CardsTraded;
  troops_placed?: TroopsPlaced;
  dice_rolled?: DiceRolled;
  territory_conquered?: TerritoryConquered;
  troops_moved?: TroopsMoved;
  seat_eliminated?: SeatEliminated;
  card_drawn?: CardDrawn;
  game_ended?: GameEnded;
  phase_changed?: PhaseChanged;
  attack_declared?: Battle;
  discards_shuffled?: DiscardsShuffled;
  game_created?: GameCreated;
  seats_changed?: SeatsChanged;
  host_changed?: HostChanged;
  rules_changed?: RulesChanged;
  entropy_added?: EntropyAdded;
  game_started?: GameStarted;
  host_left?: HostLeft;
  guest_removed?: GuestRemoved;
  guest_let_back?: GuestLetBack;
  guest_invited?: GuestInvited;
  seat_helped?: SeatHelped;
  opening_rolled?: OpeningRolled;
  first_seat_chosen?: FirstSeatChosen;
  mission_dealt?: MissionDealt;
  territories_dealt?: TerritoriesDealt;
  step_started?: StepStarted;
  territory_claimed?: TerritoryClaimed;
  setup_delegated?: SetupDelegated;
  capital_chosen?: CapitalChosen;
  capitals_revealed?: CapitalsRevealed;
  position_laid?: PositionLaid;
  holdings_given?: HoldingsGiven;
  defense_set?: DefenseSet;
  seat_resigned?: SeatResigned;
  seat_went_away?: SeatWentAway;
  seat_came_back?: SeatCameBack;
  seat_responded?: SeatResponded;
  away_voted?: AwayVoted;
  end_voted?: EndVoted;
  seat_handed_over?: SeatHandedOver;
  seat_timed_out?: SeatTimedOut;
  defense_timed_out?: DefenseTimedOut;
  game_paused?: GamePaused;
  game_resumed?: GameResumed;
  clock_extended?: ClockExtended;
  last_round_announced?: LastRoundAnnounced;
  rematch_created?: RematchCreated;
}

export interface PhaseChanged {
  phase: Phase;
  battle?: Battle;
}

export interface TurnStarted {
  seat: number;
  round: number;
  troops: number;
  continents: string[];
}

export interface CardsTraded {
  seat: number;
  cards: string[];
  troops: number;
  bonus_territory: string;
}

export interface TroopsPlaced {
  seat: number;
  troops: Record<string, number>;
  at_random: boolean;
}

export interface DiceRolled {
  source: string;
  target: string;
  attack: number[];
  defense: number[];
  attacker_losses: number;
  defender_losses: number;
}

export interface TerritoryConquered {
  source: string;
  target: string;
  troops: number;
}

export interface TroopsMoved {
  source: string;
  target: string;
  troops: number;
}

export interface SeatEliminated {
  seat: number;
  by_seat: number;
  card_count: number;
  cards: string[];
}

export interface CardDrawn {
  seat: number;
  card: string;
}

export interface GameEnded {
  winners: number[];
  ending: Ending;
  mission?: Mission;
}

export interface DiscardsShuffled {
}

export interface GameCreated {
  rules?: Rules;
  board?: Board;
  rules_version: number;
  seed_commitment: string;
  seed: string;
  host_player_id: string;
  position?: Position;
  origin_game_id: string;
  listed: boolean;
  rated: boolean;
}

export interface SeatsChanged {
  seats: Occupant[];
  shuffled: boolean;
}

export interface HostChanged {
  player_id: string;
}

export interface RulesChanged {
  rules?: Rules;
  board?: Board;
}

export interface EntropyAdded {
  entropy: string;
}

export interface GameStarted {
  troops: number;
}

export interface OpeningRolled {
  seats: number[];
  dice: number[];
}

export interface FirstSeatChosen {
  seat: number;
}

export interface MissionDealt {
  seat: number;
  mission?: Mission;
  drawn?: Mission;
  exchanged: boolean;
}

export interface TerritoriesDealt {
  owners: number[];
}

export interface StepStarted {
  seat: number;
  army: number;
  troops: number;
}

export interface TerritoryClaimed {
  seat: number;
  territory: string;
}

export interface SetupDelegated {
  seat: number;
}

export interface CapitalChosen {
  seat: number;
  territory: string;
}

export interface CapitalsRevealed {
  capitals: string[];
}

export interface PositionLaid {
  owners: number[];
  troops: number[];
  sets_traded: number;
  discards: string[];
}

export interface HoldingsGiven {
  seat: number;
  card_count: number;
  cards: string[];
  mission?: Mission;
}

export interface DefenseSet {
  seat: number;
  defense: Defense;
}

export interface SeatResigned {
  seat: number;
}

export interface SeatWentAway {
  seat: number;
  absence: Absence;
}

export interface SeatCameBack {
  seat: number;
}

export interface SeatResponded {
  seat: number;
}

export interface AwayVoted {
  seat: number;
  against_seat: number;
}

export interface EndVoted {
  seat: number;
  withdraw: boolean;
}

export interface SeatHandedOver {
  seat: number;
  player_id: string;
  program: boolean;
}

export interface SeatHelped {
  seat: number;
}

export interface SeatTimedOut {
  seat: number;
}

export interface DefenseTimedOut {
  seat: number;
}

export interface GamePaused {
}

export interface GameResumed {
  overruled: boolean;
}

export interface ClockExtended {
  seconds: number;
}

export interface LastRoundAnnounced {
  round: number;
  ending: Ending;
}

export interface RematchCreated {
  game_id: string;
}

export interface HostLeft {
}

export interface GuestInvited {
  player_id: string;
}

export interface GuestLetBack {
  player_id: string;
}

export interface Game {
  id: string;
  version: number;
  rules?: Rules;
  seats: Seat[];
  phase: Phase;
  turn_seat: number;
  waiting_for: number[];
  round: number;
  owners: number[];
  troops: number[];
  sets_traded: number;
  battle?: Battle;
  deadline?: string;
  winners: number[];
  legal?: Legal;
  viewer_seat: number;
  seed_commitment: string;
  seed: string;
  host_player_id: string;
  entropy: string[];
  next_set_troops: number;
  card_earned: boolean;
  discards: string[];
  from_position: boolean;
  imported: boolean;
  paused: boolean;
  last_round: number;
  first_seat: number;
  rematch_id: string;
  origin_game_id: string;
  capitals_to_win: number;
  stall_time?: string;
  rules_version: number;
  offers: Offer[];
  progress: Progress[];
  deserted: boolean;
  has_secrets: boolean;
  removed: GuestRemoved[];
  fair_start_time?: string;
  yet_to_agree: number[];
  vote_time?: string;
  listed: boolean;
  rated: boolean;
  invited_player_ids: string[];
}

export interface GuestRemoved {
  player_id: string;
  name: string;
}

export interface Wait {
  reason: WaitReason;
  player_id: string;
  seat: number;
}

export interface Offer {
  action: TableAction;
  player_ids: string[];
  seats: number[];
  open_time?: string;
}

export interface Progress {
  kind: ProgressKind;
  have: number;
  need: number;
  missing: string[];
  continent: string;
  seat: number;
}

export interface GameSummary {
  id: string;
  version: number;
  mode: Mode;
  phase: Phase;
  round: number;
  seats: Seat[];
  waiting_for: number[];
  winners: number[];
  deadline?: string;
  update_time?: string;
  paused: boolean;
  imported: boolean;
  host_player_id: string;
  waits: Wait[];
  board_id: string;
  timed_offers: Offer[];
  listed: boolean;
  rated: boolean;
  rules?: Rules;
  invited_player_ids: string[];
}

export interface Rules {
  mode: Mode;
  setup: Setup;
  fortify: FortifyRule;
  card_values: CardValues;
  short_game: boolean;
  turn_seconds: number;
  round_limit: number;
  board_id: string;
  fog: boolean;
  team_size: number;
  win_percent: number;
}

export interface Seat {
  number: number;
  kind: SeatKind;
  color: Color;
  name: string;
  player_id: string;
  bot: string;
  eliminated: boolean;
  reserve: number;
  income: number;
  card_count: number;
  cards: string[];
  mission?: Mission;
  capital: string;
  defense: Defense;
  away: boolean;
  resigned: boolean;
  program: boolean;
  wants_end: boolean;
  away_votes: number[];
  auto_setup: boolean;
  defense_dice: number;
  invited: boolean;
  former_player_ids: string[];
  asked_to_end: boolean;
  team: number;
  place: number;
  helped: boolean;
}

export interface Mission {
  continents?: HoldContinents;
  territories?: HoldTerritories;
  destroy_seat?: number;
}

export interface HoldContinents {
  continents: string[];
  any_others: number;
}

export interface HoldTerritories {
  count: number;
  min_troops: number;
}

export interface Battle {
  source: string;
  target: string;
  attack_dice: number;
  defender_seat: number;
  blitz: boolean;
  keep: number;
}

export interface Legal {
  claim: string[];
  place?: PlaceOption;
  capitals: string[];
  trades: TradeOption[];
  attacks: Reach[];
  defend_dice: number;
  occupy_troops: number;
  fortifications: Reach[];
  end_attack: boolean;
  end_turn: boolean;
  auto_setup: boolean;
  come_back: boolean;
}

export interface PlaceOption {
  territories: string[];
  troops: number;
  army: number;
}

export interface TradeOption {
  cards: string[];
  troops: number;
  bonus_territories: string[];
}

export interface Reach {
  sources: string[];
  targets: string[];
}

export interface Position {
  owners: number[];
  troops: number[];
  turn_seat: number;
  sets_traded: number;
  holdings: Holdings[];
  round: number;
  discards: string[];
  first_seat: number;
}

export interface Holdings {
  cards: string[];
  mission?: Mission;
  capital: string;
  resigned: boolean;
}

export interface GetOptionsRequest {
  board_id: string;
}

export interface GetOptionsResponse {
  modes: ModeOption[];
  bot_levels: string[];
  colors: Color[];
}

export interface ModeOption {
  mode: Mode;
  seats: number;
  setups: Setup[];
  short_game: boolean;
  fog_setups: Setup[];
  sides: SideOption[];
}

export interface SideOption {
  team_size: number;
  least_win_percent: number;
}

export interface CreateGameRequest {
  rules?: Rules;
  seats: SeatRequest[];
  position?: Position;
  request_id: string;
  listed: boolean;
  rated: boolean;
}

export interface SeatRequest {
  kind: SeatKind;
  color: Color;
  name: string;
  bot: string;
  player_id: string;
}

export interface CreateGameResponse {
  game: Game;
}

export interface JoinGameRequest {
  game_id: string;
  seat: number;
  entropy: string;
  request_id: string;
  name: string;
  color: Color;
}

export interface JoinGameResponse {
  game: Game;
}

export interface StartGameRequest {
  game_id: string;
  entropy: string;
  request_id: string;
}

export interface StartGameResponse {
  game: Game;
}

export interface PlayRequest {
  game_id: string;
  seat: number;
  command?: Command;
  expected_version?: number;
  request_id: string;
}

export interface PlayResponse {
  move: Move;
  game: Game;
}

export interface PlayManyRequest {
  plays: PlayRequest[];
}

export interface PlayManyResponse {
  outcomes: PlayOutcome[];
}

export interface PlayOutcome {
  played?: PlayResponse;
  refused?: PlayRefusal;
}

export interface PlayRefusal {
  code: number;
  reason: string;
  detail: string;
  metadata: Record<string, string>;
}

export interface GetGameRequest {
  game_id: string;
  seat: number;
  version?: number;
  sight_seat: number;
}

export interface GetGameResponse {
  game: Game;
}

export interface ListGamesRequest {
  page_size: number;
  page_token: string;
  waiting_for_me: boolean;
  needs_me: boolean;
  hidden: boolean;
}

export interface ListGamesResponse {
  games: GameSummary[];
  next_page_token: string;
}

export interface ListMovesRequest {
  game_id: string;
  seat: number;
  after_version: number;
  page_size: number;
  sight_seat: number;
}

export interface ListMovesResponse {
  moves: Move[];
  version: number;
}

export interface WatchGameRequest {
  game_id: string;
  seat: number;
  after_version?: number;
  after_chat_id: string;
}

export interface WatchGameResponse {
  moves: Move[];
  game?: Game;
  time?: string;
  chat: ChatMessage[];
  presence?: Presence;
  removed_chat_ids: string[];
  revision: number;
}

export interface Presence {
  seats: number[];
  spectators: number;
  start_time?: string;
}

export interface WatchGamesRequest {
}

export interface WatchGamesResponse {
  games: GameSummary[];
  time?: string;
  hidden_game_ids: string[];
}

export interface ChangeTableRequest {
  game_id: string;
  command?: TableCommand;
  request_id: string;
}

export interface ChangeTableResponse {
  move: Move;
  game: Game;
}

export interface RematchRequest {
  game_id: string;
  request_id: string;
}

export interface RematchResponse {
  game: Game;
}

export interface ForkGameRequest {
  game_id: string;
  version: number;
  seats: SeatRequest[];
  request_id: string;
}

export interface ForkGameResponse {
  game: Game;
}

export interface CreateSeatCodeRequest {
  game_id: string;
  seat: number;
}

export interface CreateSeatCodeResponse {
  code: string;
  expire_time: string;
}

export interface ReclaimSeatRequest {
  game_id: string;
  code: string;
  request_id: string;
  seat: number;
  preview: boolean;
}

export interface ReclaimSeatResponse {
  game: Game;
  seat: number;
}

export interface HideGameRequest {
  game_id: string;
  undo: boolean;
}

export interface HideGameResponse {
}

export interface ExportGameRequest {
  game_id: string;
}

export interface ExportGameResponse {
  chunk: string;
}

export interface ImportGameRequest {
  chunk: string;
  request_id: string;
}

export interface ImportGameResponse {
  game: Game;
}

export interface MutePlayerRequest {
  player_id: string;
}

export interface MutePlayerResponse {
}

export interface UnmutePlayerRequest {
  player_id: string;
}

export interface UnmutePlayerResponse {
}

export interface ListMutedPlayersRequest {
}

export interface ListMutedPlayersResponse {
  players: Player[];
}

export interface ReportMessageRequest {
  game_id: string;
  message_id: string;
}

export interface ReportMessageResponse {
}

export interface ListTablesRequest {
  page_size: number;
  page_token: string;
}

export interface ListTablesResponse {
  games: GameSummary[];
  next_page_token: string;
}

export interface WatchTablesRequest {
}

export interface WatchTablesResponse {
  games: GameSummary[];
  unchanged: boolean;
  time?: string;
  ever_listed: boolean;
}

export interface FindGameRequest {
  seats: number;
  turn_seconds: number;
  rated: boolean;
  board_id: string;
  entropy: string;
  request_id: string;
}

export interface FindGameResponse {
  game: Game;
}

export interface ListOpponentsRequest {
  name: string;
}

export interface ListOpponentsResponse {
  opponents: Opponent[];
}

export interface Opponent {
  player_id: string;
  name: string;
  program: boolean;
  recent: boolean;
}

export interface InvitePlayerRequest {
  game_id: string;
  player_id: string;
  seat: number;
  request_id: string;
}

export interface InvitePlayerResponse {
  game: Game;
}

export interface Player {
  id: string;
  name: string;
  program: boolean;
  admin: boolean;
  banned: boolean;
}

export interface CreatePlayerRequest {
  name: string;
  program: boolean;
  device_name: string;
  invite_code: string;
}

export interface CreatePlayerResponse {
  player: Player;
  token: string;
}

export interface GetPlayerRequest {
}

export interface GetPlayerResponse {
  player: Player;
}

export interface UpdatePlayerRequest {
  name: string;
}

export interface UpdatePlayerResponse {
  player: Player;
}

export interface CreateTransferCodeRequest {
  screen: boolean;
}

export interface CreateTransferCodeResponse {
  code: string;
  expire_time: string;
}

export interface CreateRecoveryKeyRequest {
  keep_earlier: boolean;
}

export interface CreateRecoveryKeyResponse {
  key: string;
}

export interface ConfirmRecoveryKeyRequest {
  key: string;
}

export interface ConfirmRecoveryKeyResponse {
}

export interface FindCodeRequest {
  code: string;
}

export interface FindCodeResponse {
  player: Player;
  game_id: string;
}

export interface SignInRequest {
  code: string;
  device_name: string;
  request_id: string;
  former_token: string;
}

export interface SignInResponse {
  player: Player;
  token: string;
  screen: boolean;
}

export interface Device {
  id: string;
  name: string;
  create_time?: string;
  current: boolean;
  push: boolean;
  screen: boolean;
}

export interface ListDevicesRequest {
}

export interface ListDevicesResponse {
  devices: Device[];
  has_recovery_key: boolean;
}

export interface RevokeDeviceRequest {
  device_id: string;
}

export interface RevokeDeviceResponse {
}

export interface SubscribePushRequest {
  endpoint: string;
  p256dh: string;
  auth: string;
  language: string;
}

export interface SubscribePushResponse {
}

export interface UnsubscribePushRequest {
}

export interface UnsubscribePushResponse {
}

export interface Notification {
  kind: NotificationKind;
  game_id: string;
  url: string;
  language: string;
  names: string[];
  won: boolean;
  deadline?: string;
  reason: WaitReason;
}

export interface ExportPlayerRequest {
}

export interface ExportPlayerResponse {
  chunk: string;
}

export interface DeletePlayerRequest {
}

export interface DeletePlayerResponse {
}

export interface Standing {
  player?: Player;
  rating: number;
  games: number;
  wins: number;
  rank: number;
  provisional: boolean;
  mu: number;
  sigma: number;
}

export interface ListStandingsRequest {
  programs: boolean;
  since: string;
  until: string;
  page_size: number;
  page_token: string;
}

export interface ListStandingsResponse {
  standings: Standing[];
  next_page_token: string;
  has_people: boolean;
  has_programs: boolean;
}

export interface ExportStandingsRequest {
  programs: boolean;
  since: string;
  until: string;
}

export interface ExportStandingsResponse {
  chunk: string;
}

export interface GetRecordRequest {
  player_id: string;
}

export interface GetRecordResponse {
  player: Player;
  games: number;
  wins: number;
  standing?: Standing;
  ratings: RatingPoint[];
  best_wins: BestWin[];
}

export interface RatingPoint {
  time?: string;
  rating: number;
}

export interface BestWin {
  bot: string;
  rivals: number;
  round: number;
  end_time?: string;
  game_id: string;
}

export interface ListResultsRequest {
  player_id: string;
  page_size: number;
  page_token: string;
}

export interface ListResultsResponse {
  results: GameResult[];
  next_page_token: string;
}

export interface GameResult {
  game_id: string;
  end_time?: string;
  mode: Mode;
  round: number;
  listed: boolean;
  rated: boolean;
  seats: SeatResult[];
  rating_before: number;
  rating_after: number;
  deleted: boolean;
}

export interface SeatResult {
  player_id: string;
  name: string;
  bot: string;
  team: number;
  place: number;
  counted_place: number;
}

export interface GetServerRequest {
}

export interface GetServerResponse {
  version: string;
  public_url: string;
  push_key: string;
  limits: Record<string, number>;
  members_only: boolean;
}

export interface TableCommand {
  leave?: Leave;
  edit_seat?: EditSeat;
  change_rules?: ChangeRules;
  shuffle_seats?: ShuffleSeats;
  add_seat?: AddSeat;
  remove_seat?: RemoveSeat;
  open_seat?: OpenSeat;
  seat_bot?: SeatBot;
  call_off?: CallOff;
  pause?: Pause;
  resume?: Resume;
  set_clock?: SetClock;
  accept?: Accept;
  let_back?: LetBack;
  choose_team?: ChooseTeam;
}

export interface Leave {
  seat: number;
}

export interface EditSeat {
  seat: number;
  name: string;
  color: Color;
}

export interface ChangeRules {
  rules?: Rules;
}

export interface ShuffleSeats {
}

export interface ChooseTeam {
  seat: number;
  team: number;
}

export interface AddSeat {
  bot: string;
  name: string;
}

export interface RemoveSeat {
  seat: number;
}

export interface OpenSeat {
  seat: number;
}

export interface SeatBot {
  seat: number;
  bot: string;
  name: string;
}

export interface Accept {
  entropy: string;
}

export interface LetBack {
  player_id: string;
}

export interface CallOff {
}

export interface Pause {
}

export interface Resume {
}

export interface SetClock {
  turn_seconds: number;
}

export interface ServerCommand {
  create?: Create;
  join?: Join;
  start?: Start;
  hand_over_seat?: HandOverSeat;
  link_rematch?: LinkRematch;
  time_out?: TimeOut;
  extend_clock?: ExtendClock;
  abandon?: Abandon;
  carry_vote?: CarryVote;
  invite?: Invite;
  send_away?: SendAway;
  stop?: Stop;
  mark_helped?: MarkHelped;
}

export interface Occupant {
  kind: SeatKind;
  color: Color;
  name: string;
  player_id: string;
  bot: string;
  program: boolean;
  invited: boolean;
  team: number;
}

export interface Create {
  rules?: Rules;
  seats: Occupant[];
  position?: Position;
  origin_game_id: string;
  listed: boolean;
  rated: boolean;
}

export interface Join {
  seat: number;
  name: string;
  color: Color;
  program: boolean;
  entropy: string;
}

export interface Invite {
  seat: number;
  guest?: Occupant;
}

export interface Start {
  entropy: string;
}

export interface HandOverSeat {
  seat: number;
  program: boolean;
}

export interface LinkRematch {
  game_id: string;
  replaces: string;
}

export interface TimeOut {
}

export interface ExtendClock {
  seconds: number;
}

export interface Abandon {
}

export interface CarryVote {
  seat: number;
}

export interface SendAway {
  seat: number;
}

export interface Stop {
}

export interface MarkHelped {
}

export interface Calls {
  GetOverview: { request: GetOverviewRequest; response: GetOverviewResponse };
  ListActs: { request: ListActsRequest; response: ListActsResponse };
  ListAllPlayers: { request: ListAllPlayersRequest; response: ListAllPlayersResponse };
  BanPlayer: { request: BanPlayerRequest; response: BanPlayerResponse };
  UnbanPlayer: { request: UnbanPlayerRequest; response: UnbanPlayerResponse };
  MakeAdmin: { request: MakeAdminRequest; response: MakeAdminResponse };
  UnmakeAdmin: { request: UnmakeAdminRequest; response: UnmakeAdminResponse };
  RecoverPlayer: { request: RecoverPlayerRequest; response: RecoverPlayerResponse };
  ErasePlayer: { request: ErasePlayerRequest; response: ErasePlayerResponse };
  CreateInviteCode: { request: CreateInviteCodeRequest; response: CreateInviteCodeResponse };
  ListInviteCodes: { request: ListInviteCodesRequest; response: ListInviteCodesResponse };
  RevokeInviteCode: { request: RevokeInviteCodeRequest; response: RevokeInviteCodeResponse };
  ListAllGames: { request: ListAllGamesRequest; response: ListAllGamesResponse };
  SeatStandIn: { request: SeatStandInRequest; response: SeatStandInResponse };
  EndGame: { request: EndGameRequest; response: EndGameResponse };
  DeleteGame: { request: DeleteGameRequest; response: DeleteGameResponse };
  ListReports: { request: ListReportsRequest; response: ListReportsResponse };
  DismissReport: { request: DismissReportRequest; response: DismissReportResponse };
  RemoveMessage: { request: RemoveMessageRequest; response: RemoveMessageResponse };
  ListAllBoards: { request: ListAllBoardsRequest; response: ListAllBoardsResponse };
  RemoveBoard: { request: RemoveBoardRequest; response: RemoveBoardResponse };
  GetOdds: { request: GetOddsRequest; response: GetOddsResponse };
  GetRouteOdds: { request: GetRouteOddsRequest; response: GetRouteOddsResponse };
  GetAnalysis: { request: GetAnalysisRequest; response: GetAnalysisResponse };
  ListBoards: { request: ListBoardsRequest; response: ListBoardsResponse };
  GetBoard: { request: GetBoardRequest; response: GetBoardResponse };
  GetDrawing: { request: GetDrawingRequest; response: GetDrawingResponse };
  GenerateBoard: { request: GenerateBoardRequest; response: GenerateBoardResponse };
  SendChat: { request: SendChatRequest; response: SendChatResponse };
  ListChat: { request: ListChatRequest; response: ListChatResponse };
  GetReview: { request: GetReviewRequest; response: GetReviewResponse };
  TryTurn: { request: TryTurnRequest; response: TryTurnResponse };
  GradeTurn: { request: GradeTurnRequest; response: GradeTurnResponse };
  TakeHint: { request: TakeHintRequest; response: TakeHintResponse };
  GetOptions: { request: GetOptionsRequest; response: GetOptionsResponse };
  CreateGame: { request: CreateGameRequest; response: CreateGameResponse };
  JoinGame: { request: JoinGameRequest; response: JoinGameResponse };
  StartGame: { request: StartGameRequest; response: StartGameResponse };
  Play: { request: PlayRequest; response: PlayResponse };
  GetGame: { request: GetGameRequest; response: GetGameResponse };
  ListGames: { request: ListGamesRequest; response: ListGamesResponse };
  ListMoves: { request: ListMovesRequest; response: ListMovesResponse };
  ChangeTable: { request: ChangeTableRequest; response: ChangeTableResponse };
  Rematch: { request: RematchRequest; response: RematchResponse };
  ForkGame: { request: ForkGameRequest; response: ForkGameResponse };
  CreateSeatCode: { request: CreateSeatCodeRequest; response: CreateSeatCodeResponse };
  ReclaimSeat: { request: ReclaimSeatRequest; response: ReclaimSeatResponse };
  HideGame: { request: HideGameRequest; response: HideGameResponse };
  MutePlayer: { request: MutePlayerRequest; response: MutePlayerResponse };
  UnmutePlayer: { request: UnmutePlayerRequest; response: UnmutePlayerResponse };
  ListMutedPlayers: { request: ListMutedPlayersRequest; response: ListMutedPlayersResponse };
  ReportMessage: { request: ReportMessageRequest; response: ReportMessageResponse };
  ListTables: { request: ListTablesRequest; response: ListTablesResponse };
  FindGame: { request: FindGameRequest; response: FindGameResponse };
  ListOpponents: { request: ListOpponentsRequest; response: ListOpponentsResponse };
  InvitePlayer: { request: InvitePlayerRequest; response: InvitePlayerResponse };
  CreatePlayer: { request: CreatePlayerRequest; response: CreatePlayerResponse };
  GetPlayer: { request: GetPlayerRequest; response: GetPlayerResponse };
  UpdatePlayer: { request: UpdatePlayerRequest; response: UpdatePlayerResponse };
  CreateTransferCode: { request: CreateTransferCodeRequest; response: CreateTransferCodeResponse };
  CreateRecoveryKey: { request: CreateRecoveryKeyRequest; response: CreateRecoveryKeyResponse };
  ConfirmRecoveryKey: { request: ConfirmRecoveryKeyRequest; response: ConfirmRecoveryKeyResponse };
  FindCode: { request: FindCodeRequest; response: FindCodeResponse };
  SignIn: { request: SignInRequest; response: SignInResponse };
  ListDevices: { request: ListDevicesRequest; response: ListDevicesResponse };
  RevokeDevice: { request: RevokeDeviceRequest; response: RevokeDeviceResponse };
  SubscribePush: { request: SubscribePushRequest; response: SubscribePushResponse };
  UnsubscribePush: { request: UnsubscribePushRequest; response: UnsubscribePushResponse };
  DeletePlayer: { request: DeletePlayerRequest; response: DeletePlayerResponse };
  ListStandings: { request: ListStandingsRequest; response: ListStandingsResponse };
  GetRecord: { request: GetRecordRequest; response: GetRecordResponse };
  ListResults: { request: ListResultsRequest; response: ListResultsResponse };
  GetServer: { request: GetServerRequest; response: GetServerResponse };
}
