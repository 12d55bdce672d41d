import { range } from 'd3-array';
import { evidenceOf } from '../engines/fact-view.ts';
import { byId, sum, top, unique } from '../text/collections.ts';
import { estimateTokens } from '../text/estimate-tokens.ts';
import { keywordIndex } from '../text/search.ts';
import { hasCjk, keywords } from '../text/words.ts';
import type { Citable } from './citable.ts';

const HITS_A_PHRASE = 60;
const PIECE_LETTERS = 4;
/** A passage scores one over its place plus this, in each order that has it. So each order's best few come early. */
const PLACE_OFFSET = 5;
/** The likeliest passages come with those on either side, since a reply or an exception may share no word with them. */
const WITH_NEIGHBOURS = 10;

/** The passages that share words with the phrases, the likeliest first. */
export function search(passages: Citable[], phrases: string[]): Citable[] {
  const index = keywordIndex(passages.map(({ view }) => evidenceOf(view)));
  return fused(phrases.map((phrase) => index.search(phrase, HITS_A_PHRASE).map((hit) => passages[hit.index]!)));
}

/** As `search`, by pieces of words. It finds a part of a German compound, or one character of a Chinese word. */
export function searchByPieces(passages: Citable[], question: string): Citable[] {
  const known = new Map<string, string>();
  const piecesOf = (text: string): string =>
    keywords(text)
      .map((word) => known.get(word) ?? known.set(word, pieces(word).join(' ')).get(word)!)
      .join(' ');
  const index = keywordIndex(passages.map(({ view }) => piecesOf(evidenceOf(view))));
  return index.search(piecesOf(question), HITS_A_PHRASE).map((hit) => passages[hit.index]!);
}

function pieces(word: string): string[] {
  if (hasCjk(word)) return Array.from(word);
  // With a digit, a piece is taken for no word of its own, to be stemmed or dropped.
  return range(Math.max(1, word.length - PIECE_LETTERS + 1)).map((at) => `${word.slice(at, at + PIECE_LETTERS)}0`);
}

/** One order out of several. */
export function fused(orders: Citable[][]): Citable[] {
  const scores = new Map<Citable, number>();
  for (const order of orders) {
    for (const [place, one] of order.entries()) scores.set(one, (scores.get(one) ?? 0) + 1 / (place + PLACE_OFFSET));
  }
  return top([...scores.keys()], scores.size, (one) => scores.get(one)!);
}

export function withNeighbours(found: Citable[], passages: Citable[]): Citable[] {
  const around = found.slice(0, WITH_NEIGHBOURS).flatMap((hit) => {
    const at = passages.indexOf(hit);
    const neighbours = hit.view.row ? [] : [passages[at - 1], passages[at + 1], passages[at + 2]];
    return [hit, ...neighbours.filter((one): one is Citable => one?.mention.source === hit.mention.source)];
  });
  return unique([...around, ...found]);
}

/** No side of a conflict is shown without the other. */
export function withRivals(found: Citable[], passages: Citable[]): Citable[] {
  const named = byId(passages.map((passage) => ({ id: passage.view.id, passage })));
  return unique(found.flatMap((one) => [one, ...one.view.rivals.map((id) => named.get(id)!.passage)]));
}

export function tokensOf(passages: Citable[]): number {
  return sum(passages.map(({ view }) => estimateTokens(view.text)));
}

/** As many as fit, in order. One that is too long for the room that is left is passed over. */
export function within(tokens: number, passages: Citable[]): Citable[] {
  let room = tokens;
  return passages.filter((passage) => {
    const size = tokensOf([passage]);
    if (size > room) return false;
    room -= size;
    return true;
  });
}
