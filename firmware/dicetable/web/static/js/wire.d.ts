// Made by `make wire` from the structs in dicetable.web, which also describe each field.

export interface State {
  revision: number;
  error: string | null;
  screen: string[];
}

export interface About {
  name: string;
  title: string;
  long_title: string;
  version: number;
  short: string;
  full: string;
  players: number[];
  dice: string[];
  verbs: Verb[];
  presets: Preset[];
  tips: string[];
  rolls_off: boolean;
  fixable: boolean;
  joinable: boolean;
  hands_free: boolean;
  secret: boolean;
  needs: Record<string, string>;
  options: Record<string, Option[]>;
}

export interface AcknowledgeLossBody {
  if_revision?: number | null;
}

export interface AddedList {
  people: Arrival[];
}

export interface AimBody {
  on: boolean;
  if_revision?: number | null;
}

export interface Aiming {
  advice: string | null;
  usable: boolean;
  stamp: number;
}

export interface AllTime {
  nights: number;
  games: number;
  players: PlayerRecord[];
  group: string | null;
  year: number | null;
  champions: string[];
  champions_line: string;
  groups: string[];
  years: number[];
}

export interface AllowBody {
  numbers?: number[] | null;
  if_revision?: number | null;
}

export interface AnswerQuestionBody {
  if_revision?: number | null;
  question: number;
  choice?: number | null;
  faces?: string[] | null;
  by_meaning?: boolean;
}

export interface Arrival {
  person: Person;
  known: boolean;
  text: string;
}

export interface Award {
  who: string;
  title: string;
  what: string;
  emblem: "arrow" | "bolt" | "clover" | "crown" | "cup" | "flag" | "flame" | "gem" | "heart" | "shield" | "star";
}

export interface BackupPreview {
  backup: Holdings;
  here: Holdings | null;
  dice_replaced: string[];
}

export interface Body {
  if_revision?: number | null;
}

export interface CancelLessonBody {
  if_revision?: number | null;
}

export interface CashedOut {
  payments: Payment[];
  consequences: string[];
}

export interface Catalogue {
  games: About[];
  faces: Record<string, string[]>;
  taught: Record<string, string>;
  currencies: Currency[];
}

export interface Change {
  kind: string;
  text: string;
  transfers: Transfer[];
  seat_transfers: SeatTransfer[];
  handovers: string[];
  payments: Payment[];
}

export interface Changed {
  change: Change;
}

export interface ChecklistItem {
  payment: Payment;
  made: boolean;
  number: string;
}

export interface Choice {
  action: "accept" | "count" | "skip" | "enter" | "retry" | "wait" | "stand" | "next-player" | "pick";
  label: string;
  help: string;
  faces: string[];
}

export interface Clock {
  seconds_left: number | null;
}

export interface CorrectionBody {
  entry: number;
  faces: string[];
  if_revision?: number | null;
}

export interface Currency {
  code: string;
  name: string;
  symbol: string;
  words: string;
  own_symbol: string;
  decimals: number;
}

export interface Decider {
  title: string;
  needs: string;
  seat: number | null;
  chance: string;
}

export interface DismissQuestionBody {
  if_revision?: number | null;
  question: number;
}

export interface FaceCount {
  face: string;
  seen: number;
  expected: number;
}

export interface Fairness {
  dice: string;
  title: string;
  thrown: number;
  faces: FaceCount[];
  verdict: "too few" | "no sign" | "suspect";
  chance: number | null;
  text: string;
  chart: string;
}

export interface FilmFrame {
  seconds: number;
  jpeg: string;
}

export interface Finale {
  title: string;
  headline: string;
  summary: string;
  placings: Placing[];
  payments: Settling[];
  notes: string[];
  champions: string;
  season_title: string;
  season: SeasonRow[];
}

export interface FinishLessonBody {
  if_revision?: number | null;
  name: string;
  like: string;
  replace?: boolean | null;
}

export interface FinishedGame {
  number: number;
  title: string;
  outcome: string;
  has_one_loser: boolean;
  players: Person[];
}

export interface FixBody {
  turn: number;
  chips: number[];
  pot: number;
  if_revision?: number | null;
}

export interface ForgetPersonBody {
  if_revision?: number | null;
  id: number;
}

export interface Fortune {
  kind: "back" | "lead" | "out";
  seat: number;
  words: string;
}

export interface Game {
  name: string;
  title: string;
  kind: string;
  rules: string[];
  terms: string[];
  faces: string[];
  key: string | null;
  meanings: Record<string, string>;
  timed: boolean;
  fixable: boolean;
  antes: boolean;
  prize_label: string;
  prize: number;
  prize_text: string;
  cash_format: string | null;
  unit: string;
  numbered: boolean;
  lines: string[];
  seats: Seat[];
  order: number[];
  turn: number | null;
  dice: number;
  kept: string[];
  stand: string | null;
  asks: Offer | null;
  offers: Offer[];
  result: Result | null;
  secret: boolean;
  reviewed: boolean;
  round: Round | null;
  rounds: number | null;
  last_round: Round | null;
  safe: number[];
  face_down: number[];
  bid: PublicBid | null;
  decider: Decider | null;
  fortunes: Fortune[];
}

export interface GameChart {
  number: number;
  title: string;
  outcome: string;
  unit: string;
  chart: string;
}

export interface Groups {
  names: string[];
  offered: string | null;
}

export interface Guests {
  on: boolean;
  seated: number[];
  names: string[];
  stamp: number;
}

export interface GuestsLink {
  url: string;
}

export interface Highlight {
  title: string;
  who: string;
  what: string;
  game: number;
}

export interface History {
  revision: number;
  moves: Move[];
}

export interface HoldingBody {
  if_revision?: number | null;
  holders: number[][];
}

export interface Holdings {
  nights: number;
  games: number;
  people: number;
  last_date: string | null;
  night_open: boolean;
  dice: string[];
}

export interface Household {
  payer: string;
  members: string[];
}

export interface JoinBody {
  if_revision?: number | null;
  name?: string | null;
  right_of?: number | null;
}

export interface JoinSeat {
  label: string;
  right_of: number;
}

export interface JoinWifiBody {
  name: string;
  password?: string;
  if_revision?: number | null;
}

export interface KeepAimBody {
  if_revision?: number | null;
}

export interface Keys {
  host: string | null;
  watch: string | null;
  saved: boolean;
}

export interface LayingBody {
  keep?: number[];
  kind?: "pips" | "lcr" | "poker" | null;
  faces?: string[];
  hand?: boolean;
  if_revision?: number | null;
}

export interface LearnFaceBody {
  if_revision?: number | null;
  face?: string | null;
}

export interface LeaverBody {
  name: string;
  preview?: boolean;
  if_revision?: number | null;
}

export interface Lesson {
  like: string;
  faces: string[];
  looks: number;
  looks_needed: number;
  busy: boolean;
}

export interface MergePeopleBody {
  if_revision?: number | null;
  id: number;
  into: number;
}

export interface Minute {
  name: string;
  seconds: number;
  bytes: number;
}

export interface MinuteSaved {
  last_minute: Minute;
}

export interface Move {
  id: number;
  who: string | null;
  seat: number | null;
  text: string;
  faces: string[];
  shown: string[];
  transfers: Transfer[];
  seat_transfers: SeatTransfer[];
  handovers: string[];
  news: string[];
  picture: boolean;
}

export interface NamesToSeatBody {
  text: string;
  seated?: string[];
  if_revision?: number | null;
}

export interface NewGameBody {
  game: string;
  players: string[];
  first?: string | null;
  dice?: string | null;
  rules?: string[] | null;
  stake?: string | number | null;
  coins?: boolean;
  currency?: string | null;
  abandon?: boolean;
  if_revision?: number | null;
}

export interface NewLessonBody {
  like: string;
  wild?: boolean;
  if_revision?: number | null;
}

export interface NewcomerBody {
  name?: string | null;
  if_revision?: number | null;
}

export interface NightDateBody {
  date: string;
  night?: number | null;
  if_revision?: number | null;
}

export interface NightSummary {
  id: number;
  date: string;
  open: boolean;
  games: number;
  currency: string;
  players: string[];
  group: string | null;
}

export interface Nights {
  nights: NightSummary[];
}

export interface Odds {
  revision: number;
  lines: string[];
  rows: string[][];
  win: number[] | null;
  exact: boolean | null;
}

export interface Offer {
  label: string;
  verb: string;
  questions: OfferQuestion[];
}

export interface OfferAnswer {
  label: string;
  words: string;
  then: OfferQuestion[];
}

export interface OfferQuestion {
  prompt: string;
  answers: OfferAnswer[];
}

export interface OnOffBody {
  on: boolean;
  if_revision?: number | null;
}

export interface Option {
  name: string;
  title: string;
  short: string;
  full: string;
  settings: string[];
  choices: Setting[];
  rare: boolean;
  needs: string;
}

export interface OwnMoveBody {
  move: string;
  if_revision?: number | null;
}

export interface PageState {
  revision: number;
  role: string;
  night: number | null;
  date: string | null;
  currency: string;
  banker: string | null;
  paused: boolean;
  can_undo: boolean;
  night_ended: boolean;
  shows_chances: boolean;
  hands_free: boolean;
  hands_free_chosen: boolean;
  loss: string | null;
  undo_question: string | null;
  plan: Plan | null;
  game: Game | null;
  moves: number;
  recent: Move[];
  change: Change | null;
  guests: Guests;
  tray: Tray | null;
  mode: "aiming" | "lesson" | "scanning" | null;
  mode_text: string | null;
  you: You;
  screen?: string[];
  frame?: number;
  roster?: Regular[];
  phones?: Phone[];
  join_seats?: JoinSeat[];
  question?: Question | null;
  notice?: string | null;
  sight?: Sight;
  is_aiming?: boolean;
  aiming?: Aiming | null;
  taught?: Taught | null;
  lesson?: Lesson | null;
  taught_sets?: Record<string, string>;
}

export interface Pass {
  key: string;
  outranked: boolean;
}

export interface PastedNamesBody {
  text: string;
  if_revision?: number | null;
}

export interface PauseBody {
  if_revision?: number | null;
  on: boolean;
}

export interface Payment {
  from: string;
  to: string;
  amount: number;
  text: string;
}

export interface Person {
  id: number;
  name: string;
}

export interface Phone {
  number: number;
  title: string;
  host: boolean;
  asks: string | null;
}

export interface PhoneBody {
  number: number;
  if_revision?: number | null;
}

export interface Placing {
  place: number;
  name: string;
  net: number;
  result: string;
  award: Award | null;
  outline: string;
}

export interface Plan {
  game: string;
  players: string[];
  dice: string | null;
  rules: string[];
  stake: string;
  stake_text: string;
  lapsed_stake: string | null;
  coins: boolean;
}

export interface PlayerRecord {
  name: string;
  nights: number;
  games: number;
  wins: number;
  net: Record<string, number>;
  net_chips: number;
  amounts: string[];
}

export interface PlayerTally {
  name: string;
  games: number;
  wins: number;
  buy_ins: number;
  rebuys: number;
  paid_in: number;
  net: number;
  net_chips: number;
  balance: number;
  cashed_out: boolean;
  id: number;
  paid_by: string | null;
  cash_from_pot: number;
  result: string;
}

export interface Preset {
  title: string;
  rules: string[];
  dice: string;
  short: string;
}

export interface PressBody {
  button: "ok" | "left" | "right" | "back";
  hold?: boolean;
  by_hand?: boolean;
  if_revision?: number | null;
}

export interface PressOkBody {
  if_revision?: number | null;
}

export interface PublicBid {
  words: string;
  faces: string[];
  caller: number | null;
  found: string;
  verdict: string;
}

export interface Question {
  topic: "waiting" | "unsettled" | "missed" | "unsure" | "miscount" | "not-thrown" | "whose" | "kept" | "entry" | "redo" | "offer";
  title: string;
  choices: Choice[];
  default: number;
  text: string;
  advice: string;
  faces: string[];
  marked: number[];
  id: number;
}

export interface ReadList {
  names: string[];
  repeats: string[];
}

export interface RealDice {
  dice: string[];
}

export interface Refusal {
  error: string;
  code?: "no-longer-fits" | "name-taken" | "needs-stake" | "dice-exist" | "link-ended";
  other?: Person;
}

export interface Regular {
  id: number;
  name: string;
  stand_in: boolean;
  cashed_out: boolean;
  paid_by: Person | null;
}

export interface RemoveDiceBody {
  if_revision?: number | null;
  name: string;
}

export interface RenameDiceBody {
  if_revision?: number | null;
  name: string;
  to: string;
}

export interface RenamePersonBody {
  if_revision?: number | null;
  id: number;
  name: string;
}

export interface ReopenNightBody {
  if_revision?: number | null;
}

export interface Replay {
  frames: FilmFrame[];
}

export interface ReseatBody {
  if_revision?: number | null;
  order: number[];
}

export interface Restored {
  summary: string[];
  preview: BackupPreview | null;
}

export interface Result {
  winners: number[];
  pot: number;
  carry: number;
}

export interface Review {
  lines: string[];
}

export interface Round {
  title: string;
  hands: SeatDice[];
  marked: number | null;
  mark: string;
}

export interface SeasonRow {
  place: number;
  name: string;
  nights: number;
  wins: number;
  result: string;
}

export interface Seat {
  id: number;
  name: string;
  standing: number;
  out: boolean;
  stand_in: boolean;
}

export interface SeatDice {
  seat: number;
  faces: string[];
  name: string;
  final: boolean;
}

export interface SeatKey {
  key: string;
}

export interface SeatTransfer {
  source: number;
  target: number;
  chips: number;
}

export interface SeatsBody {
  people?: number[];
  next?: boolean;
  name?: string | null;
  if_revision?: number | null;
}

export interface SetBankerBody {
  if_revision?: number | null;
  id: number | null;
  night?: number | null;
}

export interface SetCurrencyBody {
  if_revision?: number | null;
  currency: string;
}

export interface SetGroupBody {
  if_revision?: number | null;
  name: string | null;
  night?: number | null;
}

export interface SetPayerBody {
  if_revision?: number | null;
  members: number[];
  payer: number | null;
}

export interface Setting {
  rule: string | null;
  label: string;
}

export interface Settling {
  payer: string;
  verb: "pays" | "has paid";
  payee: string;
  amount: string;
}

export interface Sight {
  state: string;
  fault: string | null;
  knocked: boolean;
  faces: string[] | null;
  doubt: string | null;
  stamp: number | null;
  averted: boolean;
}

export interface SkipFaceBody {
  if_revision?: number | null;
}

export interface SomeDiceBody {
  dice: number[];
  if_revision?: number | null;
}

export interface SomebodyBody {
  id: number;
  if_revision?: number | null;
}

export interface Story {
  placings: Placing[];
  running: string | null;
  highlights: Highlight[];
  games: GameChart[];
  fairness: Fairness[];
}

export interface Tally {
  currency: string;
  night: number | null;
  date: string;
  open: boolean;
  games: number;
  staked: boolean;
  coins: boolean;
  players: PlayerTally[];
  payments: Payment[];
  exact: boolean;
  banker: string | null;
  carry: number;
  carry_chips: number;
  cash_outs: Payment[];
  from_pot: Payment[];
  title: string;
  headline: string;
  notes: string[];
  explanations: string[];
  paid: Payment[];
  checklist: ChecklistItem[];
  households: Household[];
  group: string | null;
  may_bank: Person[];
  may_cash_out: string[];
}

export interface Taught {
  face: string | null;
  count: number;
  done: boolean;
  problem: string | null;
  alike: string[][];
}

export interface Television {
  key: string;
  number: number;
  admitted: boolean;
}

export interface Throw {
  keep?: number[];
  kind?: "pips" | "lcr" | "poker" | null;
  count?: number | null;
  lose?: boolean;
  if_revision?: number | null;
}

export interface TickPaymentBody {
  if_revision?: number | null;
  payer: string;
  payee: string;
  amount?: string | null;
  made?: boolean;
  night?: number | null;
}

export interface TimeBody {
  now: number;
  offset: number;
  if_revision?: number | null;
}

export interface TradeBody {
  had?: string | null;
  if_revision?: number | null;
}

export interface Transfer {
  from: string;
  to: string;
  chips: number;
}

export interface Tray {
  kind: string;
  dice: TrayDie[];
  lifted: string[];
  lost: number;
  hand: boolean;
  photo: boolean;
  stamp: string;
}

export interface TrayDie {
  id: number;
  face: string;
  x: number;
  y: number;
  angle: number;
}

export interface TypeLineBody {
  if_revision?: number | null;
  move: string;
}

export interface Verb {
  usage: string;
  help: string;
  needs: string[];
  unless: string[];
}

export interface Wifi {
  joining: string | null;
  available: boolean;
  current: string | null;
  hotspot: boolean;
  networks: WifiNetwork[];
  problem: string | null;
  reason: "wrong_password" | "not_found" | "no_address" | "not_allowed" | "other" | null;
}

export interface WifiChange {
  joining: string | null;
}

export interface WifiNetwork {
  name: string;
  signal: number;
  secured: boolean;
}

export interface WinnerBody {
  id: number;
  game?: number | null;
  lost?: boolean;
  if_revision?: number | null;
}

export interface Winners {
  revision: number;
  who_won: Offer | null;
  finished: FinishedGame[];
}

export interface You {
  number: number | null;
  people: number[];
  next: boolean;
  asking: boolean;
  can_undo: boolean;
  note: string | null;
}

export interface GetRoutes {
  "/api/all-time": AllTime;
  "/api/clock": Clock;
  "/api/games": Catalogue;
  "/api/groups": Groups;
  "/api/guest/link": GuestsLink;
  "/api/history": History;
  "/api/keys": Keys;
  "/api/nights": Nights;
  "/api/odds": Odds;
  "/api/page": PageState;
  "/api/plans": Record<string, Plan>;
  "/api/review": Review;
  "/api/show/dice": RealDice;
  "/api/show/finale": Finale;
  "/api/show/replay": Replay;
  "/api/state": State;
  "/api/story": Story;
  "/api/tally": Tally;
  "/api/wifi": Wifi;
  "/api/winners": Winners;
}

export interface PostRoutes {
  "/api/aim": { body: AimBody; answer: State };
  "/api/aim/keep": { body: KeepAimBody; answer: State };
  "/api/answer": { body: AnswerQuestionBody; answer: State };
  "/api/banker": { body: SetBankerBody; answer: State };
  "/api/cash-out": { body: LeaverBody; answer: State & CashedOut };
  "/api/correct": { body: CorrectionBody; answer: State & Changed };
  "/api/count": { body: PressOkBody; answer: State };
  "/api/currency": { body: SetCurrencyBody; answer: State };
  "/api/dice/remove": { body: RemoveDiceBody; answer: State };
  "/api/dice/rename": { body: RenameDiceBody; answer: State };
  "/api/dismiss": { body: DismissQuestionBody; answer: State };
  "/api/fix": { body: FixBody; answer: State };
  "/api/game": { body: NewGameBody; answer: State };
  "/api/guest/claim": { body: SomebodyBody; answer: SeatKey };
  "/api/guest/move": { body: OwnMoveBody; answer: State };
  "/api/guest/release": { body: Body; answer: State };
  "/api/guest/seats": { body: SeatsBody; answer: State };
  "/api/guest/undo": { body: Body; answer: State };
  "/api/guests": { body: OnOffBody; answer: State };
  "/api/guests/free": { body: SomebodyBody; answer: State };
  "/api/hands-free": { body: OnOffBody; answer: State };
  "/api/holding": { body: HoldingBody; answer: State };
  "/api/household": { body: SetPayerBody; answer: State };
  "/api/join": { body: JoinBody; answer: State };
  "/api/keys/replace": { body: Body; answer: Keys };
  "/api/last-minute": { body: Body; answer: State & MinuteSaved };
  "/api/loss/noted": { body: AcknowledgeLossBody; answer: State };
  "/api/move": { body: TypeLineBody; answer: State };
  "/api/night/date": { body: NightDateBody; answer: State };
  "/api/night/group": { body: SetGroupBody; answer: State };
  "/api/night/reopen": { body: ReopenNightBody; answer: State };
  "/api/night/tick": { body: TickPaymentBody; answer: State };
  "/api/pass": { body: TradeBody; answer: Pass };
  "/api/pause": { body: PauseBody; answer: State };
  "/api/people/add": { body: NewcomerBody; answer: State & Arrival };
  "/api/people/add-list": { body: PastedNamesBody; answer: State & AddedList };
  "/api/people/forget": { body: ForgetPersonBody; answer: State };
  "/api/people/merge": { body: MergePeopleBody; answer: State };
  "/api/people/read-list": { body: NamesToSeatBody; answer: ReadList };
  "/api/people/rename": { body: RenamePersonBody; answer: State };
  "/api/phones/allow": { body: AllowBody; answer: State };
  "/api/phones/put-out": { body: PhoneBody; answer: State };
  "/api/phones/refuse": { body: PhoneBody; answer: State };
  "/api/press": { body: PressBody; answer: State };
  "/api/restore": { body: Blob; answer: State & Restored };
  "/api/seats": { body: ReseatBody; answer: State };
  "/api/show/chances": { body: OnOffBody; answer: State };
  "/api/teach/cancel": { body: CancelLessonBody; answer: State };
  "/api/teach/finish": { body: FinishLessonBody; answer: State };
  "/api/teach/learn": { body: LearnFaceBody; answer: State };
  "/api/teach/skip": { body: SkipFaceBody; answer: State };
  "/api/teach/start": { body: NewLessonBody; answer: State };
  "/api/time": { body: TimeBody; answer: State };
  "/api/tray": { body: Blob; answer: State };
  "/api/tray/lay": { body: LayingBody; answer: State };
  "/api/tray/lift": { body: SomeDiceBody; answer: State };
  "/api/tray/put-back": { body: Body; answer: State };
  "/api/tray/slide": { body: SomeDiceBody; answer: State };
  "/api/tray/throw": { body: Throw; answer: State };
  "/api/tv": { body: Body; answer: Television };
  "/api/undo": { body: Body; answer: State & Changed };
  "/api/wifi": { body: JoinWifiBody; answer: WifiChange };
  "/api/wifi/hotspot": { body: Body; answer: WifiChange };
  "/api/winner": { body: WinnerBody; answer: State & Changed };
}
