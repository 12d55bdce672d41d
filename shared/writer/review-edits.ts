import { claimOf, mapSentences } from '../document/blocks.ts';
import type { Cause } from '../document/review.ts';
import { type Block, type Section, type Sentence, sentencesOf } from '../document/tree.ts';
import { describeCause } from '../facts/describe-cause.ts';
import { type Fact, sourcesOf } from '../facts/fact.ts';
import type { Report } from '../facts/report.ts';
import { best, byId, groupBy, unique } from '../text/collections.ts';
import { differInFiguresOnly, figuresIn } from '../text/figures.ts';
import { citedIn, withoutMarkers } from '../text/markers.ts';
import { plainText } from '../text/plain-text.ts';
import { containment } from '../text/similarity.ts';
import { keywords } from '../text/words.ts';
import { standingCauses } from './change-reasons.ts';
import { figureNote } from './figure-note.ts';
import { staleFigures } from './stale-figures.ts';

const ITEM_NUMBER = /^\s*\d{1,9}[.)]\s/gm;
const REFERENCE_NUMBER = /\[\d{1,6}\]/;
/** The share of a lost fact's words that a new one must have, to be quoted in its place. */
const SUCCEEDS = 0.5;

type EditedReport = Pick<Report, 'sections' | 'facts' | 'sources' | 'language' | 'settings'>;

/** Flags each sentence of a person's whose evidence has changed or whose figures it lacks, and writes its note. */
export function reviewEdits(previous: Report, next: EditedReport, edits: Cause[]): Section[] {
  const olds = byId(sentencesOf(...previous.sections).filter(({ author }) => author === 'person'));
  if (olds.size === 0) return next.sections;
  const [then, now] = [byId(previous.facts), byId(next.facts)];
  const causesOf = groupBy([...edits, ...standingCauses(previous, next)], (cause) => cause.fact);
  const originals = new Map(previous.handEdits?.map(({ sentence, before }) => [sentence, before ?? '']));
  const arrivals = next.facts.filter(({ id }) => !then.has(id));

  const reviewed = (sentence: Sentence, block: Block): Sentence => {
    const old = olds.get(sentence.id);
    if (!old) return sentence;
    const text = typedText(sentence, block);
    const noted = citedIn(old.review?.note ?? '');
    const rested = unique([...old.facts, ...noted]).flatMap((id) => then.get(id) ?? []);
    const resting = [
      ...unique([...sentence.facts, ...noted]).flatMap((id) => now.get(id) ?? []),
      ...rested.flatMap((fact) => (now.has(fact.id) ? [] : (successorOf(fact, arrivals) ?? []))),
    ];
    // A person who wrote of what was already out of date meant to.
    const isMeant = ({ id }: Fact): boolean => !old.review?.note && (then.get(id)?.standing ?? 'current') !== 'current';
    const inForce = (fact: Fact): Fact[] =>
      fact.standing === 'current' || isMeant(fact)
        ? [fact]
        : fact.rivals.map((id) => now.get(id)!).filter(({ standing }) => standing === 'current');
    const figures = staleFigures({
      text,
      cites: REFERENCE_NUMBER.test(sentence.typed ?? '') && resting.length > 0,
      original: originals.get(sentence.id),
      known: old.review?.figures ?? [],
      before: rested,
      now: unique(resting.flatMap(inForce)),
    });

    const fresh = old.facts.flatMap((id) => causesOf.get(id) ?? []);
    const causes = [
      ...(old.review?.causes ?? []).filter(({ fact }) => !fresh.some((cause) => cause.fact === fact)),
      ...fresh.filter((cause) => !isTakenIn(cause, text)),
    ];
    const note = figureNote(figures, next);
    const { review: _review, flag: _flag, ...plain } = sentence;
    // An earlier release stored the flag alone.
    if (causes.length === 0 && !note) return old.review ? plain : sentence;
    const flag = causes.length > 0 ? unique(causes.map(describeCause)).join('. ') : withoutMarkers(note!);
    const stored = figures.map(({ typed, current, isMoved }) => ({ typed, current, isMoved }));
    return { ...plain, flag, review: { causes, figures: stored, note } };
  };
  return next.sections.map((section) => ({ ...section, blocks: mapSentences(section.blocks, reviewed) }));
}

/** The numbers of a list's items are no figures, and a table's caption is not the person's. */
function typedText(sentence: Sentence, { kind, columns }: Block): string {
  return kind === 'list' ? plainText(sentence.typed!.replace(ITEM_NUMBER, '')) : claimOf(sentence, { columns });
}

/** A source that rewrites a sentence outright ends one fact and begins another. */
function successorOf(lost: Fact, arrivals: Fact[]): Fact | undefined {
  const [words, sources] = [new Set(keywords(lost.text)), sourcesOf(lost)];
  const near = arrivals.filter(({ mentions }) => mentions.some(({ source }) => sources.includes(source)));
  return best(near, ({ text }) => containment(words, new Set(keywords(text))), SUCCEEDS);
}

/** Whether only figures changed, and the person has the new ones already. */
function isTakenIn({ kind, before, after }: Cause, text: string): boolean {
  if (kind || before === null || after === null || !differInFiguresOnly(before, after)) return false;
  const [old, own] = [figuresIn(before), new Set(figuresIn(text).map(({ key }) => key))];
  return figuresIn(after).every(({ key }, index) => key === old[index]!.key || own.has(key));
}
