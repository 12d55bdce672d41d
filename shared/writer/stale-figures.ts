import type { Review } from '../document/review.ts';
import type { Fact } from '../facts/fact.ts';
import { quotedInSetting, wordingOf } from '../facts/mention.ts';
import { carryFigures, figuresIn } from '../text/figures.ts';
import { checkQuantities, type Quantity, type QuantityCheck } from '../text/quantities/index.ts';
import { movedFigures } from './moved-figures.ts';

export interface TypedClaim {
  text: string;
  /** It gives a reference, so its figures pass for that source's. */
  cites: boolean;
  /** What the person has just typed over, which may be nothing. Undefined if they have not touched the sentence. */
  original: string | undefined;
  /** What the last edition found amiss. */
  known: Review['figures'];
  /** What it rested on in the last edition, and what stands in the place of that now. */
  before: Fact[];
  now: Fact[];
}

export interface StaleFigure {
  typed: string;
  current?: string;
  /** The sources give it, but for something else. */
  isMoved?: boolean;
  /** The fact that gives the current figure, or else the one to quote. */
  fact?: Fact;
}

function checksAgainst(text: string, facts: Fact[]): QuantityCheck[] {
  return checkQuantities(
    text,
    facts.flatMap(({ mentions }) => mentions.map(quotedInSetting)),
  );
}

/** Where code is unsure of a likeness, the person has the benefit of the doubt. */
function isBorneOut({ status, given, isSuspect }: QuantityCheck): boolean {
  return status === 'stated' || status === 'implied' || (status === 'unsure' && !!given && !isSuspect);
}

function hasSamePlace(a: Quantity, b: Quantity): boolean {
  return a.kind === b.kind && a.unit === b.unit && a.per === b.per && a.lead === b.lead;
}

/** The figures of a person's sentence that its sources have ceased to give, or that misquote them. */
export function staleFigures(claim: TypedClaim): StaleFigure[] {
  const { text, cites, original, known, before, now } = claim;
  const [then, checks] = [checksAgainst(text, before), checksAgainst(text, now)];
  const own = new Set(checks.map(({ quantity }) => quantity.key));
  const inherited = figuresIn(original ?? '');
  const typedOver = inherited.filter(({ key }) => !own.has(key));
  const changed = now.filter((fact) => !before.some((old) => old.text === fact.text));
  const moved = misplaced(claim);
  const stale = checks.flatMap((check, index): StaleFigure | [] => {
    const { quantity, status } = check;
    const typed = quantity.text;
    const giver = moved.includes(typed) && now.find((fact) => checksAgainst(typed, [fact]).some(isBorneOut));
    // If the source has changed too, the person may have followed it.
    if (giver && !changed.includes(giver)) return { typed, isMoved: true, fact: giver };
    if (quantity.incidental || isBorneOut(check)) return [];
    const noted = known.find((figure) => figure.typed === typed);
    const sourced = isBorneOut(then[index]!) ? then[index]!.given : undefined;
    const isNew = cites && original !== undefined && !inherited.some(({ key }) => key === quantity.key);
    const replaced = isNew ? typedOver.filter((other) => hasSamePlace(quantity, other)) : [];
    if (!noted && !sourced && replaced.length === 0 && !(isNew && status === 'different')) return [];

    const was = noted ? noted.current : (sourced ?? (replaced.length === 1 ? replaced[0] : undefined))?.text;
    const found = was === undefined ? undefined : figureNow(was, before, now);
    // "It was $20, and is now $35" needs no note.
    if (found && figuresIn(found.current).some(({ key }) => own.has(key))) return [];
    const alike = (fact: Fact): boolean => figuresIn(fact.text).some(({ unit }) => unit === quantity.unit);
    // A fact that has not changed says nothing of a figure that has gone.
    const quotable = sourced ? changed : now;
    return { typed, ...(found ?? { fact: quotable.find(alike) ?? quotable[0] }) };
  });
  if (stale.length > 0) return stale;

  // A figure that no quote gives may have been worked out from one that has changed.
  const old = new Set(before.flatMap((fact) => figuresIn(fact.text).map(({ key }) => key)));
  const fact = changed.find((one) => figuresIn(one.text).some(({ key }) => !old.has(key) && !own.has(key)));
  const derived = checks.filter(
    (check) => check.quantity.kind === 'number' && !check.quantity.incidental && !isBorneOut(check),
  );
  return fact ? derived.map(({ quantity }) => ({ typed: quantity.text, fact })) : [];
}

/** Figures stay misplaced until they are moved again, which is taken for putting them right. */
function misplaced({ text, original, known }: TypedClaim): string[] {
  const moved = movedFigures(original ?? text, text).map((figure) => figure.text);
  const noted = known.flatMap(({ typed, isMoved }) => (isMoved ? typed : []));
  return noted.length > 0 ? noted.filter((typed) => !moved.includes(typed)) : moved;
}

/** What the sources now give for a figure that they gave, where only figures tell their words apart. */
function figureNow(was: string, before: Fact[], now: Fact[]): { current: string; fact: Fact } | undefined {
  const stating = now.find((fact) => checksAgainst(was, [fact]).some(({ status }) => status === 'stated'));
  if (stating) return { current: was, fact: stating };
  const heirs = before.flatMap((old) =>
    now.flatMap((fact) => {
      const current = carryFigures(was, wordingOf(old.mentions[0]!), wordingOf(fact.mentions[0]!));
      return current && current !== was ? { current, fact } : [];
    }),
  );
  return heirs.length === 1 ? heirs[0] : undefined;
}
