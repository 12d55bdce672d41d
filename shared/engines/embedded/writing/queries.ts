import { unique } from '../../../text/collections.ts';
import { findEntities } from '../../../text/entities.ts';
import { itemsIn } from '../../../text/questions.ts';
import type { FactView } from '../../fact-view.ts';
import type { Brief } from '../../ranker.ts';
import { placeOf } from '../passages.ts';
import { questionsOf, type SearchQuery } from '../questions.ts';

const MOST_QUERIES = 40;
const JOINTS = [', ', ' and ', ', and ', ' or ', ' vs ', ' vs. ', ' versus ', ' with '];

/** Each question, and each item of a list within it, which would otherwise be crowded out by the best matched. */
export function queriesOf(brief: Brief, facts: FactView[]): SearchQuery[] {
  const questions = questionsOf(brief);
  if (brief.topics.length === 0) return questions;
  const items = questions.flatMap(({ text, topic }) =>
    itemsIn(text).map((item) => ({ text: item, topic, share: 0.4 })),
  );
  const texts = facts.map(({ text }) => text);
  const queries = [...questions, ...items.slice(0, Math.max(0, MOST_QUERIES - questions.length))];
  return queries.map((query) => ({ ...query, text: spelledOut(query.text, texts) }));
}

/** Tells which of the things that a task names side by side, as in "Acme, Globex and Initech", a fact is about. */
export function sidesOf(task: string, facts: FactView[]): (fact: FactView) => string | undefined {
  const places = unique(facts.map((fact) => placeOf(fact).toLowerCase()));
  const names = findEntities(task).filter((name) => places.some((place) => place.includes(name.toLowerCase())));
  const isBeside = (a: string, b: string): boolean => JOINTS.some((joint) => task.includes(a + joint + b));
  const sides = names.filter((name) => names.some((other) => isBeside(name, other) || isBeside(other, name)));
  const firstIn = (text: string): string | undefined =>
    sides.find((name) => text.toLowerCase().includes(name.toLowerCase()));
  return (fact) => firstIn(placeOf(fact)) ?? firstIn(fact.text);
}

/** Adds what the sources write in full for an abbreviation, which no small model knows. */
export function spelledOut(query: string, texts: string[]): string {
  return query.replace(/\b[A-Z]{3,5}\b/g, (letters) => {
    const inFull = new RegExp(`\\b${letters.replace(/./g, '$&[a-z]+ ').trim()}`);
    const [found] = inFull.exec(texts.find((text) => inFull.test(text)) ?? '') ?? [];
    return found ? `${letters} (${found})` : letters;
  });
}
