// What the jobs answer with. Lists of cards are from the top of the pile.

/** "TH", "JOKER" or a number. */
export type Code = string | number;
export interface Lying { id: number, card: Code, face_up: boolean }
export type Piles = Record<string, Lying[]>;

/** These cards leave wherever they lie, and go on top of a pile or under it. */
export interface TableEvent { cards: number[], pile: string, under: boolean }

/** The cards of one pile, or several piles, in a ring or in rows. With no `across` it is one row. */
export interface Lay { piles: string[], ring: boolean, across: number | null }

export interface Step {
  line: number, statement: string, sentence: string, outcome: string, said?: string, secret: boolean,
  /** What the audience gets: the step in its own words, cards turned up, and names to remember. */
  seen: string, shows: number[], noticed: string[], waits: boolean,
  role: "beforehand" | "secret" | "performer" | null, lays: Lay[], revealed: number[], sealed: string[], used_at?: number[],
  choice: object | null, piles: Piles, held: Lying[], names: Record<string, number>, events: TableEvent[],
}
export interface Option { label: string, answer: string, cards?: number[] }
export interface Question {
  line: number, statement: string, sentence: string, options: Option[], random: string | null, shows: number[],
  turn?: string, secret?: boolean, touch?: string, more?: string,
}
export interface Run {
  steps: Step[], replay: string, skipped: number, claims: boolean, staged: boolean, mishap: string | null, play: string | null,
  /** Whether it matters to the trick which way its cards face. */
  facings: boolean,
  called: Record<string, string>, labels: Record<string, string>, asking?: Question | null,
}
export interface Formulas { line: number, cards: Record<string, string>, sizes: Record<string, string> }

export type Settings = Record<string, string>;
export interface Subject { source: string, settings: Settings }
export interface SharedRun { replay?: string, settings: Settings }
export interface Listed { name: string, title: string, credit: string, effect: string, source: string }
export interface Fault { message: string, line?: number, column?: number }

/** Something that the argument shows to be so after a line, in that turn of its loop or in each. */
export interface Fact { line: number, turn: number | null, test: string, text: string }

export interface Result {
  idea?: string | null, outline?: Fact[],
  headline: string, verdict?: string, lines?: string[], notes?: string[], why?: string,
  counterexample?: { line: number, replay: string, look_alike?: { replay: string } } | null,
  charts?: import("./static/spread.js").Spread[], charts_first?: boolean, tables?: string[][][], left_out?: string[],
  diffs?: string[][], mended?: (string | null)[], solutions?: string[][], files?: string[][],
  passages?: { line: number, sentence: string, facts: string[] }[],
}

export interface Accuracy { exact: string, value: number, label: string }
export type Swap = [number, number];
export type Round = [number, boolean];
export interface MonteSetting {
  cards: number, start: number, stake: number, payout: number, swaps: number, terms: string,
  breakEven: number, chosen: number, accuracies: Accuracy[],
}
export interface Curves {
  curves: Record<string, number[]>, crossing: number | null, why: string[], summary: string, note: string,
}
export interface Estimate { accuracy: number, low: number, high: number }
type Soon<T> = T | Promise<T>;
export interface MonteFigures {
  curves(accuracy: Accuracy): Soon<Curves>,
  beliefs(accuracy: Accuracy, swaps: Swap[]): Soon<number[][]>,
  accuracy(rounds: Round[]): Soon<Estimate>,
}

/** Words that stand for the script from `start` on, and can be changed. */
export interface Slot { words: string, kind: "number" | "pile" | "text", start: number }
export interface Row { first: number, depth: number, kind: string, numbered: boolean, parts: (string | Slot)[] }
export interface Tableau { piles: Piles, tags: [number, string][], labels: Record<string, string> }
export interface Offer { lines: string, words: string, table: Tableau }
export interface Offers { question: string | null, offers: Offer[] }
export interface StepsView {
  rows: Row[], line: number, table: Tableau, piles: string[][], text: [string, boolean][],
  asking: (Offers & { number: number }) | null,
}
