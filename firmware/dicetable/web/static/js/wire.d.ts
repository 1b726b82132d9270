// Made from dicetable.web.schema by `make wire`, which also describes each field.

export interface Bid {
  count: number;
  face: string;
}

export interface Person {
  id: number;
  name: string;
}

export interface Refusal {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  code?: "no-longer-fits" | "name-taken" | "needs-stake" | "dice-exist";
  other?: Person;
}

export interface State {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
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

export interface Seat {
  id: number;
  name: string;
  standing: number;
  out: boolean;
  stand_in: boolean;
}

export interface OfferAnswer {
  label: string;
  words: string;
}

export interface OfferQuestion {
  prompt: string;
  answers: OfferAnswer[];
}

export interface Offer {
  label: string;
  verb: string;
  questions: OfferQuestion[];
}

export interface Result {
  winners: number[];
  pot: number;
  carry: number;
}

export interface Game {
  name: string;
  title: string;
  kind: string;
  rules: string[];
  terms: string[];
  faces: string[];
  key: string | null;
  timed: boolean;
  fixable: boolean;
  antes: boolean;
  prize_label: string;
  prize: number;
  prize_text: string;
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
}

export interface Transfer {
  from: string;
  to: string;
  chips: number;
}

export interface SeatTransfer {
  source: number;
  target: number;
  chips: number;
}

export interface Move {
  id: number;
  who: string | null;
  seat: number | null;
  text: string;
  faces: string[];
  transfers: Transfer[];
  seat_transfers: SeatTransfer[];
  handovers: string[];
  news: string[];
  picture: boolean;
}

export interface Payment {
  from: string;
  to: string;
  amount: number;
  text: string;
}

export interface Change {
  kind: string;
  text: string;
  transfers: Transfer[];
  seat_transfers: SeatTransfer[];
  handovers: string[];
  payments: Payment[];
}

export interface Guests {
  on: boolean;
  seated: number[];
}

export interface TrayDie {
  id: number;
  face: string;
  x: number;
  y: number;
  angle: number;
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

export interface Regular {
  id: number;
  name: string;
  stand_in: boolean;
  cashed_out: boolean;
}

export interface JoinSeat {
  label: string;
  right_of: number;
}

export interface Choice {
  action: string;
  label: string;
  help: string;
  faces: string[];
}

export interface Question {
  id: number;
  topic: string;
  title: string;
  text: string;
  advice: string;
  choices: Choice[];
  default: number;
  faces: string[];
  marked: number[];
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

export interface Aiming {
  advice: string | null;
  usable: boolean;
  stamp: number;
}

export interface Taught {
  face: string | null;
  count: number;
  done: boolean;
  problem: string | null;
  alike: string[][];
}

export interface Lesson {
  like: string;
  faces: string[];
  looks: number;
  looks_needed: number;
  busy: boolean;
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
  plan: Plan | null;
  game: Game | null;
  moves: number;
  recent: Move[];
  change: Change | null;
  guests: Guests;
  tray: Tray | null;
  screen?: string[];
  frame?: number;
  roster?: Regular[];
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

export interface History {
  revision: number;
  moves: Move[];
}

export interface Verb {
  usage: string;
  help: string;
}

export interface Preset {
  title: string;
  rules: string[];
  dice: string;
  short: string;
}

export interface Setting {
  rule: string | null;
  label: string;
}

export interface Option {
  name: string;
  title: string;
  short: string;
  full: string;
  settings: string[];
  choices: Setting[];
  rare: boolean;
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

export interface Currency {
  code: string;
  name: string;
  symbol: string;
  decimals: number;
}

export interface Catalogue {
  games: About[];
  faces: Record<string, string[]>;
  taught: Record<string, string>;
  currencies: Currency[];
}

export interface Odds {
  revision: number;
  lines: string[];
  rows: string[][];
  win: number[] | null;
  exact: boolean | null;
}

export interface Clock {
  seconds_left: number | null;
}

export interface NewGame {
  if_revision?: number | null;
  game: string;
  players: string[];
  first?: string | null;
  dice?: string | null;
  rules?: string[] | null;
  stake?: string | number | null;
  coins?: boolean;
  currency?: string | null;
  abandon?: boolean;
}

export interface TypedMove {
  if_revision?: number | null;
  move: string;
}

export interface Press {
  if_revision?: number | null;
  button: "ok" | "left" | "right" | "back";
  hold?: boolean;
  by_hand?: boolean;
}

export interface Body {
  if_revision?: number | null;
}

export interface QuestionAnswer {
  if_revision?: number | null;
  question: number;
  choice?: number | null;
  faces?: string[] | null;
}

export interface Dismissal {
  if_revision?: number | null;
  question: number;
}

export interface Changed {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  change: Change;
}

export interface Correction {
  if_revision?: number | null;
  entry: number;
  faces: string[];
}

export interface Fix {
  if_revision?: number | null;
  turn: number;
  chips: number[];
  pot: number;
}

export interface OnOff {
  if_revision?: number | null;
  on: boolean;
}

export interface Newcomer {
  if_revision?: number | null;
  name?: string | null;
}

export interface Added {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  person: Person;
  known: boolean;
  text: string;
}

export interface PastedNames {
  if_revision?: number | null;
  text: string;
}

export interface Arrival {
  person: Person;
  known: boolean;
  text: string;
}

export interface AddedList {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  people: Arrival[];
}

export interface NamesToSeat {
  if_revision?: number | null;
  text: string;
  seated?: string[];
}

export interface ReadList {
  names: string[];
  repeats: string[];
}

export interface Merging {
  if_revision?: number | null;
  id: number;
  into: number;
}

export interface Renaming {
  if_revision?: number | null;
  id: number;
  name: string;
}

export interface Somebody {
  if_revision?: number | null;
  id: number;
}

export interface Latecomer {
  if_revision?: number | null;
  name?: string | null;
  right_of?: number | null;
}

export interface Leaver {
  if_revision?: number | null;
  name: string;
  preview?: boolean;
}

export interface CashedOut {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  payments: Payment[];
  consequences: string[];
}

export interface NewCurrency {
  if_revision?: number | null;
  currency: string;
}

export interface Banker {
  if_revision?: number | null;
  id: number | null;
  night?: number | null;
}

export interface NightDate {
  if_revision?: number | null;
  date: string;
  night?: number | null;
}

export interface Time {
  if_revision?: number | null;
  now: number;
  offset: number;
}

export interface SeatKey {
  key: string;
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
  result: string;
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
}

export interface Highlight {
  title: string;
  who: string;
  what: string;
  game: number;
}

export interface GameChart {
  number: number;
  title: string;
  outcome: string;
  unit: string;
  chart: string;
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

export interface Story {
  running: string | null;
  highlights: Highlight[];
  games: GameChart[];
  fairness: Fairness[];
}

export interface NightSummary {
  id: number;
  date: string;
  currency: string;
  open: boolean;
  games: number;
  players: string[];
}

export interface Nights {
  nights: NightSummary[];
}

export interface PlayerRecord {
  name: string;
  nights: number;
  games: number;
  wins: number;
  net: Record<string, number>;
  net_chips: number;
  money: string;
  amounts: string[];
}

export interface AllTime {
  nights: number;
  games: number;
  players: PlayerRecord[];
}

export interface Holdings {
  nights: number;
  games: number;
  people: number;
  last_date: string | null;
  night_open: boolean;
  dice: string[];
}

export interface BackupPreview {
  backup: Holdings;
  here: Holdings | null;
  dice_replaced: string[];
}

export interface Restored {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  summary: string[];
  preview: BackupPreview | null;
}

export interface Minute {
  name: string;
  seconds: number;
  bytes: number;
}

export interface MinuteSaved {
  game: string | null;
  turn: string | null;
  dice: number;
  waiting: "throw" | "choice" | "count" | "nothing";
  choices: string[];
  chips?: Record<string, number>;
  pot?: number;
  round?: number;
  score?: Record<string, number>;
  stage?: string;
  hand?: string | null;
  throws_left?: number;
  dice_left?: Record<string, number>;
  lives?: Record<string, number>;
  bid?: Bid;
  over: boolean;
  winners: string[];
  revision: number;
  error: string | null;
  screen: string[];
  last_minute: Minute;
}

export interface NewLesson {
  if_revision?: number | null;
  like: string;
  wild?: boolean;
}

export interface Example {
  if_revision?: number | null;
  face: string;
}

export interface TaughtDice {
  if_revision?: number | null;
  name: string;
  like: string;
  replace?: boolean | null;
}

export interface RenamedDice {
  if_revision?: number | null;
  name: string;
  to: string;
}

export interface DiceName {
  if_revision?: number | null;
  name: string;
}

export interface Keys {
  host: string;
  watch: string;
  saved: boolean;
}

export interface WifiNetwork {
  name: string;
  signal: number;
  secured: boolean;
}

export interface Wifi {
  joining: string | null;
  available: boolean;
  current: string | null;
  hotspot: boolean;
  networks: WifiNetwork[];
  problem: string | null;
  reason: string | null;
}

export interface JoinWifi {
  if_revision?: number | null;
  name: string;
  password?: string;
}

export interface WifiChange {
  joining: string | null;
}

export interface Throw {
  if_revision?: number | null;
  keep?: number[];
  kind?: "pips" | "lcr" | "poker" | null;
  count?: number | null;
  lose?: boolean;
}

export interface Laying {
  if_revision?: number | null;
  keep?: number[];
  kind?: "pips" | "lcr" | "poker" | null;
  faces?: string[];
  hand?: boolean;
}

export interface SomeDice {
  if_revision?: number | null;
  dice: number[];
}

export interface GetRoutes {
  "/api/state": State;
  "/api/page": PageState;
  "/api/history": History;
  "/api/games": Catalogue;
  "/api/plans": Record<string, Plan>;
  "/api/odds": Odds;
  "/api/clock": Clock;
  "/api/tally": Tally;
  "/api/story": Story;
  "/api/nights": Nights;
  "/api/all-time": AllTime;
  "/api/keys": Keys;
  "/api/wifi": Wifi;
}

export interface PostRoutes {
  "/api/game": { body: NewGame; answer: State };
  "/api/move": { body: TypedMove; answer: State };
  "/api/press": { body: Press; answer: State };
  "/api/count": { body: Body; answer: State };
  "/api/answer": { body: QuestionAnswer; answer: State };
  "/api/dismiss": { body: Dismissal; answer: State };
  "/api/undo": { body: Body; answer: Changed };
  "/api/correct": { body: Correction; answer: Changed };
  "/api/fix": { body: Fix; answer: State };
  "/api/pause": { body: OnOff; answer: State };
  "/api/people/add": { body: Newcomer; answer: Added };
  "/api/people/add-list": { body: PastedNames; answer: AddedList };
  "/api/people/read-list": { body: NamesToSeat; answer: ReadList };
  "/api/people/merge": { body: Merging; answer: State };
  "/api/people/rename": { body: Renaming; answer: State };
  "/api/people/forget": { body: Somebody; answer: State };
  "/api/join": { body: Latecomer; answer: State };
  "/api/cash-out": { body: Leaver; answer: CashedOut };
  "/api/currency": { body: NewCurrency; answer: State };
  "/api/banker": { body: Banker; answer: State };
  "/api/night/date": { body: NightDate; answer: State };
  "/api/time": { body: Time; answer: State };
  "/api/guests": { body: OnOff; answer: State };
  "/api/guests/free": { body: Somebody; answer: State };
  "/api/guest/claim": { body: Somebody; answer: SeatKey };
  "/api/guest/move": { body: TypedMove; answer: State };
  "/api/guest/release": { body: Body; answer: State };
  "/api/restore": { body: Blob; answer: Restored };
  "/api/last-minute": { body: Body; answer: MinuteSaved };
  "/api/aim": { body: OnOff; answer: State };
  "/api/aim/keep": { body: Body; answer: State };
  "/api/teach/start": { body: NewLesson; answer: State };
  "/api/teach/skip": { body: Body; answer: State };
  "/api/teach/learn": { body: Example; answer: State };
  "/api/teach/finish": { body: TaughtDice; answer: State };
  "/api/teach/cancel": { body: Body; answer: State };
  "/api/dice/rename": { body: RenamedDice; answer: State };
  "/api/dice/remove": { body: DiceName; answer: State };
  "/api/keys/replace": { body: Body; answer: Keys };
  "/api/wifi": { body: JoinWifi; answer: WifiChange };
  "/api/wifi/hotspot": { body: Body; answer: WifiChange };
  "/api/tray": { body: Blob; answer: State };
  "/api/tray/throw": { body: Throw; answer: State };
  "/api/tray/lay": { body: Laying; answer: State };
  "/api/tray/slide": { body: SomeDice; answer: State };
  "/api/tray/lift": { body: SomeDice; answer: State };
  "/api/tray/put-back": { body: Body; answer: State };
}
