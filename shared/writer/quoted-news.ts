import { checkClaims } from '../check/check-claims.ts';
import { factsCitedIn, newSentence } from '../document/blocks.ts';
import { phrasesFor } from '../document/phrases.ts';
import { withoutFullStop } from '../document/punctuation.ts';
import { type Section, type Sentence, sentencesOf, SUMMARY_ID } from '../document/tree.ts';
import type { Engine } from '../engines/engine.ts';
import type { Judge } from '../engines/judge.ts';
import { type Fact, priorityOf } from '../facts/fact.ts';
import { factViewer } from '../facts/view.ts';
import { unique } from '../text/collections.ts';
import { figuresIn } from '../text/figures.ts';
import { isSameWording } from '../text/same-wording.ts';
import type { Developments } from './developments.ts';
import { commissionOf, type EditionInputs } from './edition-inputs.ts';
import { withRivals } from './editor-facts.ts';
import { stateFacts } from './quote/state-facts.ts';

/** More than would fit. */
const MOST_QUOTED = 20;
const AFTER_LAST_MARKER = /(?<=\}\})(?!.*\}\})[.。]?/;

export interface NewsItems {
  /** The most important first. */
  lines: Sentence[];
  /** How many there are, with those that have no line. */
  count: number;
}

/** What the report has gained, changed and lost, in the sources' words. */
export async function quotedNews(
  sections: Section[],
  edition: EditionInputs,
  developments: Developments,
  { judge }: Engine,
): Promise<NewsItems> {
  const { frame, settings, previous } = edition;
  const { changes, usable } = developments;
  const leading = factsCitedIn(...[...sections, ...previous!.sections].filter(({ id }) => id === SUMMARY_ID));
  const wasOf = ({ id }: Fact): string | undefined => {
    const change = changes.get(id);
    return change?.kind === 'reworded' ? change.was : undefined;
  };
  const replaced = (fact: Fact): string[] => {
    const was = wasOf(fact);
    return was !== undefined && figuresLost(fact.text, was).length > 0 ? figuresLost(was, fact.text) : [];
  };
  // A change to the answer, or to a figure that readers were given, comes first. What has gone counts for less.
  const rankOf = (fact: Fact): number =>
    2 * Number(leading.has(fact.id)) + 2 * Number(replaced(fact).length > 0) + Number(usable.has(fact.id));
  const all = [...statedAnew(sections, developments), ...withdrawn(developments)]
    .map((fact) => ({ fact, rank: rankOf(fact) }))
    .sort((a, b) => b.rank - a.rank || priorityOf(b.fact) - priorityOf(a.fact))
    .map(({ fact }) => fact);
  const first = all.slice(0, MOST_QUOTED);
  const reworded = await Promise.all(first.map((fact) => saysTheSame(wasOf(fact), fact.text, judge)));

  const [phrases, view] = [phrasesFor(frame.language), factViewer(edition.sources.values())];
  // What the user has just excluded is not brought up again.
  const isDiscreet = settings.quotes === false || String(settings.exclude) !== String(previous!.settings.exclude);
  const lines: Sentence[] = [];
  let unquoted = all.length - first.length;
  for (const fact of first.filter((_, index) => !reworded[index])) {
    if (!usable.has(fact.id)) {
      if (isDiscreet) unquoted++;
      else lines.push(newSentence([phrases.withdrawn(withoutFullStop(fact.text))], { kind: 'gap' }));
    } else if (!lines.some(({ facts }) => facts.includes(fact.id))) {
      const facts = withRivals([fact.id], usable).map((id) => ({ ...view(usable.get(id)!), row: undefined }));
      const blocks = await stateFacts([], new Set(), facts, { brief: commissionOf(edition), facts }, judge);
      const [line, ...rivals] = sentencesOf({ blocks });
      const was = (fact.mentions[0]!.row ? inTheirCells(replaced(fact), wasOf(fact), fact.text) : replaced(fact)).join(
        ', ',
      );
      const cells = was ? [line!.cells[0]!.replace(AFTER_LAST_MARKER, () => phrases.was(was))] : line!.cells;
      lines.push({ ...line!, cells }, ...rivals);
    }
  }
  return { lines, count: lines.length + unquoted };
}

/** The cited facts that are new, have new words, or are no longer in dispute. */
function statedAnew(sections: Section[], { arrivals, changes, usable }: Developments): Fact[] {
  const cited = factsCitedIn(...sections);
  const settled = [...changes]
    .flatMap(([id, { kind }]) => (kind === 'contested' && usable.get(id)) || [])
    .filter(({ rivals, standing }) => rivals.length === 0 && standing === 'current');
  return unique([...arrivals, ...settled]).filter(({ id }) => cited.has(id));
}

/** What the report said and no current source does. A row that has left a ranking is still in its source. */
function withdrawn({ changes, before, facts }: Developments): Fact[] {
  return [...changes]
    .flatMap(([id, { kind }]) => (kind === 'gone' ? before.get(id)! : []))
    .filter(({ id, mentions }) => !mentions[0]!.origin && (facts.get(id)?.standing ?? 'superseded') === 'superseded');
}

/** A row of several figures names the columns that changed, or the old figure would seem to be its last one's. */
function inTheirCells(figures: string[], was = '', text: string): string[] {
  const cells = was.split('; ').filter((cell) => figuresIn(cell).length > 0);
  const now = new Set(text.split('; '));
  return figures.length > 0 && cells.length > 1 ? cells.filter((cell) => !now.has(cell)) : figures;
}

function figuresLost(was: string, text: string): string[] {
  const kept = new Set(figuresIn(text).map(({ key }) => key));
  return unique(figuresIn(was).flatMap((figure) => (kept.has(figure.key) ? [] : figure.text)));
}

/** Two wordings say the same if they have the same figures, and each follows from the other. */
async function saysTheSame(was: string | undefined, text: string, judge: Judge): Promise<boolean> {
  if (was === undefined || figuresLost(was, text).length + figuresLost(text, was).length > 0) return false;
  if (isSameWording(was, text)) return true;
  const verdicts = await checkClaims(judge, [
    { text, evidence: [was] },
    { text: was, evidence: [text] },
  ]);
  return verdicts.every(({ verdict }) => verdict === 'supported');
}
