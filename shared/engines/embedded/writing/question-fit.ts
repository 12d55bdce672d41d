import { top } from '../../../text/collections.ts';
import { containment } from '../../../text/similarity.ts';
import { asksForTime, kindSought } from './answer-kind.ts';
import { rankRows } from './constraints.ts';
import { labelsOf, type Entry, type Evidence } from './evidence.ts';
import { findGaps } from './gaps.ts';
import { isQuotation } from './references-back.ts';
import { matcher, queryOf, relatedTo } from './relevance.ts';
import { questionTerms, termsOf, withoutCodes } from './terms.ts';

/** Below this share of a question's terms, an entry does not answer it. */
const LEAST_FIT = 0.3;
/** If nothing comes this close, what there is only shares a word or two with the question. */
const LEAST_BEST_MATCH = 0.42;
const NEIGHBOUR_SHARE = 0.6;
const RANKED_ROWS = 10;
const LISTED_MATCH = 0.75;
const CLOSEST = 30;
/** Factors for a statement that gives, and one that lacks, the date, sum or figure that is asked for. */
const OF_KIND = 1.2;
const NOT_OF_KIND = 0.9;
/** The factor for all else where a source has a section on the very question. */
const OUTSIDE_SECTION = 0.5;
const BESIDE_RANKING = 0.6;
const REFERS_BACK = /\b(?:that|this|these|those|it|they)(?: \w+ed\b| (?:mean|impl|compare|matter|work)|\?)/i;
const SOUGHT_NOUN = /^(?:what|which|how many) (\p{L}+)/iu;
const ENUMERATION = /[(（:：]([^()（）:：]*[,、，][^()（）:：]*)[)）]?/;
/** A question that is nothing but a list of subjects. */
const CJK_SUBJECTS =
  /^((?:[^、，？]{2,8}、){1,8}[^、，？]{2,8}[和及与][^、，？]{2,8}?)(?:情况)?(?:分别)?(?:是什么|是多少|如何|怎样)？$/;

interface Question {
  text: string;
  /** The one of a list of subjects that it is narrowed to. */
  facet?: string;
  /** The task's questions before it. */
  earlier?: string[];
}

/** "What limits apply (memory, timeout)?" asks once about memory and once about timeouts. */
export function facetsOf(question: string): Question[] {
  const subjects = CJK_SUBJECTS.exec(question)?.[1]!.split(/[、和及与]/);
  if (subjects) return subjects.map((facet) => ({ text: facet, facet }));
  const [whole, list] = ENUMERATION.exec(question) ?? [];
  const facets = list?.split(/[,、，]| and /).filter((facet) => questionTerms(facet).length > 0) ?? [];
  if (facets.length < 3) return [{ text: question }];
  return facets.map((facet) => ({ text: question.replace(whole!, ` ${facet} `), facet }));
}

/** How well each entry answers a question, by index: 0 if it does not, and about 1 if it does in full. */
export function questionFits(
  { text, facet, earlier = [] }: Question,
  evidence: Evidence,
  focus: (term: string) => number,
): number[] {
  const own = questionTerms(facet ?? '');
  const sought = termsOf(SOUGHT_NOUN.exec(text)?.[1] ?? '');
  const stressed = new Set([...own, ...sought]);
  const isKnown = (code: string): boolean => [...termsOf(code)].every((term) => evidence.holders(term) > 0);
  const query = queryOf(questionTerms(withoutCodes(text, isKnown)), evidence, (term) =>
    stressed.has(term) ? 1.5 : focus(term),
  );
  const asked = new Set(query.keys());
  const [holds, lean] = [matcher(query), leaning(text, asked, evidence)];
  // "What do these mean for a school?" is best answered by what also speaks of "these".
  const antecedent = REFERS_BACK.test(text) ? earlier.flatMap(questionTerms) : [];
  const recalls = matcher(
    queryOf(
      antecedent.filter((term) => !asked.has(term)),
      evidence,
    ),
  );
  // Dates are everywhere, so one shared word is not enough to say when.
  const isDated = asksForTime(text) && asked.size > 3;
  const matches = evidence.entries.map((entry) => {
    const held = isHeadedBy(asked, entry) ? 1 : holds(entry);
    if (isDated && [...asked].filter((term) => entry.terms.has(term) || entry.headingTerms.has(term)).length < 2)
      return 0;
    // None of these turns a passing match into an answer.
    return held * Math.min(lean(entry) * (1 + recalls(entry) / 2), held < LEAST_BEST_MATCH ? 1 : Infinity);
  });
  const ranks = rankRows(text, evidence.tables, (column) => containment(termsOf(column), asked));
  const closest = top(evidence.entries, CLOSEST, ({ index }) => matches[index]!);
  if (ranks.size === 0 && (!closest[0] || matches[closest[0].index]! < LEAST_BEST_MATCH)) return matches.map(() => 0);

  const related = relatedTo(({ index }) => (matches[index]! >= LEAST_FIT ? matches[index]! : 0), query, evidence);
  // A table captioned "Runtimes" lists what "Which runtimes…?" asks for.
  const isListed = ({ candidate }: Entry): boolean =>
    !facet && !!candidate.row && containment(sought, termsOf(candidate.setting?.at(-1) ?? '')) === 1;
  const rowMatch = (row: Entry): number => Math.max(matches[row.index]!, isListed(row) ? LISTED_MATCH : 0);
  const rowFits = fitRows(evidence.tables, asked, rowMatch, ranks);
  const isAbout = ({ candidate: { row }, terms, headingTerms }: Entry): boolean => {
    if (own.length === 0) return [...asked].some((term) => terms.has(term) || headingTerms.has(term));
    if (!row) return own.every((term) => terms.has(term) || headingTerms.has(term));
    return containment(new Set(own), termsOf([row.cells[0], ...row.columns].join(' '))) > 0;
  };
  const fits = matches.map(() => 0);
  for (const group of evidence.bySource) {
    for (const entry of group) {
      const match = matches[entry.index]!;
      const direct =
        match > 0 && isAbout(entry)
          ? (rowFits.get(entry) ?? (match + 0.2 * related(entry)) * (ranks.size > 0 ? BESIDE_RANKING : 1))
          : 0;
      const before = group[entry.position - 1];
      const fit = Math.max(
        direct,
        before && carriesOn(entry, before) ? NEIGHBOUR_SHARE * Math.min(1, fits[before.index]!) : 0,
      );
      if (fit >= LEAST_FIT) fits[entry.index] = fit;
    }
  }

  const [coverage] = findGaps(
    [text],
    closest.map(({ candidate }) => [...labelsOf(candidate), candidate.text].join(' ')),
  );
  if (coverage !== 'unanswered' || ranks.size > 0) return fits;
  // The nearest miss may still help a reader, or say why there is no answer. More would pass for an answer.
  return fits.map((fit, index) => (index === closest[0]!.index ? fit : 0));
}

/** What raises or lowers a match besides the question's own words: a factor around 1. */
function leaning(text: string, asked: Set<string>, evidence: Evidence): (entry: Entry) => number {
  const isOfKind = kindSought(text);
  const hasSection = evidence.entries.some((entry) => isHeadedBy(asked, entry));
  return (entry) => {
    // A row's unit may be in its column's name.
    const { text: statement, row } = entry.candidate;
    const kind = isOfKind ? (isOfKind(statement) ? OF_KIND : row ? 1 : NOT_OF_KIND) : 1;
    if (!hasSection || row || isOfKind || isHeadedBy(asked, entry)) return kind;
    // What the authors say of themselves elsewhere is an aside.
    return isQuotation(statement) ? 0 : OUTSIDE_SECTION;
  };
}

/** "Methodology" heads the answer to "How is it measured?". */
function isHeadedBy(asked: Set<string>, { headingTerms }: Entry): boolean {
  return headingTerms.size === asked.size && containment(asked, headingTerms) === 1;
}

/** What follows an answer, in like words, usually carries it on. */
function carriesOn({ candidate, terms }: Entry, before: Entry): boolean {
  return !candidate.row && before.candidate.heading === candidate.heading && containment(terms, before.terms) >= 0.25;
}

/** A row answers by its rank, or by its key and columns. A question about "Wave 5" wants no other row. */
function fitRows(
  tables: Entry[][],
  asked: Set<string>,
  matchOf: (row: Entry) => number,
  ranks: Map<Entry, number>,
): Map<Entry, number> {
  const fits = new Map<Entry, number>();
  for (const rows of tables) {
    const keys = rows.map(({ candidate }) => termsOf(candidate.row!.cells[0]!));
    const isSingledOut = keys.map((key) => containment(key, asked) === 1 && [...key].some((term) => /\d/.test(term)));
    const singlesOut = isSingledOut.includes(true);
    const frame = new Set([...termsOf(rows[0]!.candidate.row!.columns.join(' ')), ...rows[0]!.headingTerms]);
    rows.forEach((row, index) => {
      const rank = ranks.get(row);
      const named = containment(keys[index]!, asked);
      const fit = matchOf(row) * (named > 0 || containment(asked, frame) > 0 ? 1 + 0.4 * named : 0.6);
      if (rank !== undefined) fits.set(row, rank < RANKED_ROWS ? 1.2 - rank / (4 * RANKED_ROWS) : 0);
      else fits.set(row, singlesOut && !isSingledOut[index] ? 0 : fit);
    });
  }
  return fits;
}
