import type { Quantity } from './quantity.ts';
import { findQuantities } from './scan.ts';

const DIGITS = /\d(?:[\d.,]*\d)?/;

/**
 * A source's figure, written as a report writes the one that it replaces: "$96 million" in the place of "$69M" is "$96M".
 * Undefined if they are not of one kind. A bare number, as in a table's cell, takes the report's unit.
 */
export function inFormOf(ours: Quantity, theirs: Quantity): string | undefined {
  if (ours.kind !== theirs.kind || ours.kind === 'name') return undefined;
  if (ours.kind === 'date') return dateInFormOf(ours, theirs);
  const isBare = !theirs.unit && !theirs.noun;
  if (ours.unit !== theirs.unit && !isBare) return undefined;
  const digits = DIGITS.exec(theirs.text)?.[0];
  const rewritten = digits && ours.text.replace(DIGITS, digits);
  if (rewritten && findQuantities(rewritten)[0]?.value === theirs.value) return rewritten;
  return ours.unit === theirs.unit ? theirs.text : undefined;
}

/** Where only the day or only the year differs, only that changes. */
function dateInFormOf(ours: Quantity, theirs: Quantity): string | undefined {
  const [own = {}, given = {}] = [ours.dates?.[0], theirs.dates?.[0]];
  const parts = (['year', 'month', 'day'] as const).filter((part) => own[part] !== undefined);
  if (parts.some((part) => given[part] === undefined)) return undefined;
  const [part, ...others] = parts.filter((one) => own[one] !== given[one]);
  if (!part) return parts.length > 0 && !own.quarter && !own.half ? ours.text : theirs.text;
  const places = [...ours.text.matchAll(/\d+/g)].filter(([digits]) => Number(digits) === own[part]);
  if (part === 'month' || others.length > 0 || places.length !== 1) return theirs.text;
  const { 0: digits, index } = places[0]!;
  const width = digits.startsWith('0') || /\d-\d\d-/.test(ours.text) ? digits.length : 1;
  return ours.text.slice(0, index) + String(given[part]).padStart(width, '0') + ours.text.slice(index + digits.length);
}
