// What the table and its pages send each other.

export interface Person {
  id: number;
  name: string;
}

export interface Seat {
  name: string;
  standing: number;
  out: boolean;
}

export interface Offer {
  label: string;
  verb: string;
  questions: { prompt: string; answers: { label: string; words: string }[] }[];
}

export interface Game {
  name: string;
  title: string;
  kind: string;
  rules: string[];
  faces: string[];
  key: string | null;
  timed: boolean;
  fixable: boolean;
  prize_label: string;
  prize: number;
  unit: string;
  lines: string[];
  seats: Seat[];
  turn: number | null;
  dice: number;
  kept: string[];
  stand: string | null;
  asks: Offer | null;
  offers: Offer[];
  result: { winners: number[]; pot: number; carry: number } | null;
}

export interface Plan {
  game: string;
  players: string[];
  dice: string | null;
  rules: string[];
  stake: string;
  stake_text: string;
  coins: boolean;
}

export interface Transfer {
  from: string;
  to: string;
  chips: number;
}

export interface Move {
  id: number;
  who: string | null;
  text: string;
  faces: string[];
  transfers: Transfer[];
  news: string[];
  picture: boolean;
}

export interface Change {
  text: string;
  transfers: Transfer[];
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

export interface Taught {
  face: string | null;
  count: number;
  done: boolean;
  problem: string | null;
  alike: string[][];
}

export interface TrayDie {
  face: string;
  x: number;
  y: number;
  angle: number;
}

export interface Tray {
  kind: string;
  dice: TrayDie[];
  lost: number;
  hand: boolean;
  photo: boolean;
  stamp: string;
}

export interface PageState {
  revision: number;
  role: "host" | "watch";
  night: number | null;
  currency: string;
  paused: boolean;
  can_undo: boolean;
  plan: Plan | null;
  game: Game | null;
  moves: number;
  recent: Move[];
  change: Change | null;
  tray: Tray | null;
  screen?: string[];
  frame?: number;
  roster?: Person[];
  sight?: Sight;
  aiming?: { advice: string | null; stamp: number } | null;
  taught?: Taught | null;
}

/** What every POST answers with. */
export interface State {
  revision: number;
  error: string | null;
}

export interface Option {
  name: string;
  title: string;
  short: string;
  full: string;
  settings: string[];
  rare: boolean;
}

export interface About {
  name: string;
  title: string;
  short: string;
  full: string;
  players: number[];
  dice: string[];
  verbs: { usage: string; help: string }[];
  rolls_off: boolean;
  needs: Record<string, string>;
  options: Record<string, Option[]>;
}

export interface Currency {
  code: string;
  name: string;
  symbol: string;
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
  win: number[] | null;
  exact: boolean | null;
}

export interface Payment {
  from: string;
  to: string;
  amount: number;
  text: string;
}

export interface PlayerTally {
  name: string;
  games: number;
  wins: number;
  buy_ins: number;
  rebuys: number;
  net: number;
  net_chips: number;
  cashed_out: boolean;
  result: string;
}

export interface Tally {
  night: number | null;
  date: string;
  open: boolean;
  staked: boolean;
  title: string;
  headline: string;
  notes: string[];
  banker: string | null;
  players: PlayerTally[];
  payments: Payment[];
}

export interface Story {
  running: string | null;
  highlights: { title: string; who: string; what: string; game: number }[];
  games: { number: number; title: string; outcome: string; unit: string; chart: string }[];
  fairness: { title: string; text: string; verdict: string; chart: string }[];
}

export interface NightSummary {
  id: number;
  date: string;
  open: boolean;
  games: number;
  players: string[];
}

export interface PlayerRecord {
  name: string;
  nights: number;
  games: number;
  wins: number;
  net: Record<string, number>;
  net_chips: number;
  money: string;
}

export interface AllTime {
  nights: number;
  games: number;
  players: PlayerRecord[];
}

export interface Keys {
  host: string;
  watch: string;
  saved: boolean;
}

export interface NewGame {
  game: string;
  players: string[];
  first?: string | null;
  dice?: string | null;
  rules?: string[];
  stake?: string;
  coins?: boolean;
  currency?: string | null;
  abandon?: boolean;
}

interface Handful {
  keep?: number[];
  kind?: string | null;
}

type Nothing = Record<string, never>;

export interface GetRoutes {
  "/api/page": PageState;
  "/api/history": { revision: number; moves: Move[] };
  "/api/games": Catalogue;
  "/api/plans": Record<string, Plan>;
  "/api/odds": Odds;
  "/api/clock": { seconds_left: number | null };
  "/api/tally": Tally;
  "/api/story": Story;
  "/api/nights": { nights: NightSummary[] };
  "/api/all-time": AllTime;
  "/api/keys": Keys;
}

export interface PostRoutes {
  "/api/game": { body: NewGame; answer: State };
  "/api/move": { body: { move: string }; answer: State };
  "/api/press": {
    body: { button: "ok" | "left" | "right" | "back"; hold?: boolean; by_hand?: boolean };
    answer: State;
  };
  "/api/undo": { body: Nothing; answer: State & { change: Change } };
  "/api/correct": { body: { entry: number; faces: string[] }; answer: State & { change: Change } };
  "/api/fix": { body: { turn: number; chips: number[]; pot: number }; answer: State };
  "/api/pause": { body: { on: boolean }; answer: State };
  "/api/people/add": { body: { name?: string }; answer: State & { person: Person } };
  "/api/people/rename": { body: { id: number; name: string }; answer: State };
  "/api/people/forget": { body: { id: number }; answer: State };
  "/api/cash-out": {
    body: { name: string; preview?: boolean };
    answer: State & { payments: Payment[] };
  };
  "/api/currency": { body: { currency: string }; answer: State };
  "/api/aim": { body: { on: boolean }; answer: State };
  "/api/teach/learn": { body: { face: string }; answer: State };
  "/api/teach/finish": { body: { name: string; like: string }; answer: State };
  "/api/teach/cancel": { body: Nothing; answer: State };
  "/api/keys/replace": { body: Nothing; answer: Keys };
  "/api/tray/throw": { body: Handful & { count?: number | null; lose?: boolean }; answer: State };
  "/api/tray/lay": { body: Handful & { faces?: string[]; hand?: boolean }; answer: State };
}
