import { groupBy, tally, unique } from '../../../text/collections.ts';
import { findEntities } from '../../../text/entities.ts';
import { figuresIn } from '../../../text/figures.ts';
import { linesIn } from '../../../text/setting.ts';
import { containment } from '../../../text/similarity.ts';
import { countWords, hasCjk, keywords, tokens } from '../../../text/words.ts';
import type { FactView } from '../../fact-view.ts';
import { nearestKinds } from '../models/examples.ts';
import type { TextModels } from '../models/index.ts';

/** Words that say what kind of document or part a title heads, and not whose it is. */
const KINDS = {
  /** The rest of such a title says who reports, and not on whom. */
  reporter: 'article|news|gazette|newspaper|journal|blog|interview|survey|study|minutes|memo|letter|email|press|story',
  other: `document|manual|report|review|notes|notice|policy|guide|handbook|regulation|procedure|specification|contract|terms|plan|budget
    |proposal|draft|final|version|edition|update|summary|overview|introduction|background|results|analysis|conclusion
    |details|source|page|file|doc|data|annual|list|pricing|schedule|audit|leaflet|appendix|briefing|appraisal
    |accounts|errata|correction|amendment|revised|copy`,
};
/** The multilingual model sets all words closer together. */
const KIND_LIKENESS = { english: 0.6, multilingual: 0.88 };
/** A longer title is a headline, which says what happened and not whose the document is. */
const LABEL_WORDS = 6;
/** A source that uses a word in this share of its facts is about that too. */
const SHARED_USE = 0.1;

/** For each word, the kind of document that it stands for, if it stands for one. */
export async function documentKinds(
  words: string[],
  { embed, rerank }: TextModels,
  leeway = 0,
): Promise<(string | undefined)[]> {
  const least = KIND_LIKENESS[rerank ? 'english' : 'multilingual'] - leeway;
  return (await nearestKinds(words, KINDS, embed)).map(({ kind, likeness }) => (likeness > least ? kind : undefined));
}

/**
 * Tells whether two facts stand under different subjects or periods: whether the title or headings of each name
 * something that the other's source does not, as "Acme" and "Globex" do, and "Survey" and "Annual report" do not.
 */
export function subjectTest(facts: FactView[], models: TextModels): (a: FactView, b: FactView) => Promise<boolean> {
  const sources = groupBy(facts, ({ source }) => source.id);
  const uses = new Map<string, Map<string, number>>();
  const isAbout = ({ source: { id } }: FactView, word: string): boolean => {
    if (!uses.has(id)) uses.set(id, tally(sources.get(id)!.map(({ text }) => unique(keywords(text)))));
    return (uses.get(id)!.get(word) ?? 0) > Math.max(1, SHARED_USE * sources.get(id)!.length);
  };

  const periods = new Map<string, string[]>();
  const periodsOf = (fact: FactView): string[] =>
    labelsOf(fact).flatMap((line) => periods.get(line) ?? periods.set(line, datesIn(line)).get(line)!);

  const namesItsOwn = async (fact: FactView, other: FactView): Promise<boolean> => {
    const [lines, theirLines] = [labelsOf(fact), labelsOf(other)];
    const theirs = new Set(keywords([...theirLines, other.text].join(' ')));
    const [title] = lines as [string];
    const isByline =
      !isParallel(title, theirLines) && (await documentKinds(termsOf(title), models)).includes('reporter');
    const labels = lines.slice(isByline ? 1 : 0).flatMap((line) => {
      if (countWords(line) <= LABEL_WORDS || isParallel(line, theirLines)) return line;
      return / \p{Ll}{4}/u.test(line) ? findEntities(line) : [];
    });
    // In "Ward 7" the number tells the subject, and in "Article 7" it does not.
    const numbered = labels.flatMap((line) =>
      Array.from(line.matchAll(/(\p{L}+)[ _-](\d{1,3}|\p{Lu})\b(?![.,-]\d)/gu)),
    );
    const own = [
      ...labels.flatMap(termsOf).filter((word) => {
        const [stem] = keywords(word);
        const isTheirs = !stem || theirs.has(stem) || (fact.source.id !== other.source.id && isAbout(other, stem));
        return /^(?!v\d)\p{L}./u.test(word) && !isTheirs;
      }),
      ...numbered.flatMap(([whole, word]) => (theirLines.some((line) => line.includes(whole)) ? [] : word!)),
    ];
    return (await documentKinds(own, models)).includes(undefined);
  };

  return async (a, b) => {
    if (labelsOf(a).join() === labelsOf(b).join()) return false;
    // A superseded source is the same document at another date.
    if (a.standing === 'superseded' || b.standing === 'superseded') return false;
    const [ours, theirs] = [periodsOf(a), periodsOf(b)];
    if (ours.some((key) => !theirs.includes(key)) && theirs.some((key) => !ours.includes(key))) return true;
    const [first, second] = [a.source.title, b.source.title];
    if (!isParallel(first, [second]) || !isParallel(second, [first])) {
      // Statements that name what a title names, or something in full under two headlines, say what they are about.
      const labels = [...labelsOf(a), ...labelsOf(b)].join(' ');
      const areHeadlines = Math.min(countWords(first), countWords(second)) > LABEL_WORDS;
      const names = findEntities(withLeads(a)).filter((name) => withLeads(b).includes(name));
      if (names.some((name) => labels.includes(name) || (areHeadlines && name.includes(' ')))) return false;
    }
    return (await namesItsOwn(a, b)) && namesItsOwn(b, a);
  };
}

/** Whether a line follows the same pattern as the others, with something else in one place. */
function isParallel(line: string, others: string[]): boolean {
  return containment(new Set(keywords(line)), new Set(keywords(others.join(' ')))) >= 0.5;
}

function labelsOf({ source, setting }: FactView): string[] {
  return unique([source.title, ...linesIn(setting, 'heading')]);
}

function withLeads({ setting, text }: FactView): string {
  return [...linesIn(setting, 'lead'), text].join(' ');
}

function datesIn(line: string): string[] {
  return figuresIn(line).flatMap(({ kind, key }) => (kind === 'date' ? key : []));
}

function termsOf(line: string): string[] {
  return hasCjk(line) ? keywords(line) : tokens(line);
}
