import { best } from '../../../text/collections.ts';
import type { Entry } from './evidence.ts';

const BOUND =
  /(?:(?<above>[>≥]|\b(?:over|above|more than|at least))|[<≤]|\b(?:under|below|less than|fewer than|at most)) ?(?<value>\d[\d,.]{0,14})(?<suffix>[A-Za-z]{1,3}\b)? ?(?<noun>[a-z]{3,20})?/i;
const LOWEST = /\b(?:least|lowest|fewest|smallest|cheapest|shortest)\b|最[低少小]/i;
const HIGHEST = /\b(?:most|highest|largest|biggest|longest)\b|最[高多大]/i;
const QUOTED = /['‘“"《「]([^'’”"》」]{4,40})['’”"》」](?!\w)/g;

/** Tests whether a text gives a figure within the bound that a task sets, such as "over 200 qubits" or "under 10B". */
export function withinBound(task: string): (text: string) => boolean {
  const { above, value, suffix, noun } = BOUND.exec(task)?.groups ?? {};
  if (!value || !(suffix ?? noun)) return () => false;
  const unit = suffix ? ` ?${suffix}\\b` : ` (?:[a-z-]{3,20} ){0,2}${noun}`;
  const figures = new RegExp(String.raw`(?<![\d.,])(\d[\d,]{0,14}(?:\.\d{1,4})?)${unit}`, 'gi');
  return (text) =>
    [...text.matchAll(figures)].some(([, figure]) => (numberIn(figure!) - numberIn(value)) * (above ? 1 : -1) >= 0);
}

/** The names that a task puts in quotation marks. */
export function quotedNames(task: string): string[] {
  return Array.from(task.matchAll(QUOTED), ([, name]) => name!);
}

/** Puts the name that the task last quoted in the place of a question's opening "this drug". */
export function withAntecedent(question: string, task: string): string {
  const name = quotedNames(task.slice(0, Math.max(0, task.indexOf(question)))).at(-1);
  return name ? question.replace(/^该\p{sc=Han}{2}|(?<=^\w+ )this \w+/u, () => name) : question;
}

export function asksForRanking(question: string): boolean {
  return LOWEST.test(question) || HIGHEST.test(question);
}

/** For a question that asks for the lowest or highest, the place of each row by the column that it names. */
export function rankRows(question: string, tables: Entry[][], names: (column: string) => number): Map<Entry, number> {
  const direction = Number(LOWEST.test(question)) || -Number(HIGHEST.test(question));
  const ranks = new Map<Entry, number>();
  for (const rows of direction === 0 ? [] : tables) {
    const { columns, cells } = rows[0]!.candidate.row!;
    const fit = (index: number): number => (/^\W{0,3}\d/.test(cells[index]!) ? names(columns[index]!) : 0);
    const column = best(columns.keys(), fit, Number.MIN_VALUE);
    if (column === undefined) continue;
    const valueOf = (entry: Entry): number => numberIn(entry.candidate.row!.cells[column]!);
    rows
      .filter((row) => !Number.isNaN(valueOf(row)))
      .sort((a, b) => (valueOf(a) - valueOf(b)) * direction)
      .forEach((row, rank) => ranks.set(row, rank));
  }
  return ranks;
}

function numberIn(text: string): number {
  return Number.parseFloat(text.replace(/^[$€£¥]|,/g, ''));
}
