import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';
import { byId } from '../../shared/text/collections.ts';
import { oneLine } from '../../shared/text/one-line.ts';
import { countWords } from '../../shared/text/words.ts';
import { factsCitedIn, renderMarked } from './marked-report.ts';
import { pageTexts } from './material.ts';
import { askForProse, prosePrompt } from './prose.ts';
import { changedSources, type Revision } from './revision.ts';

/** The paper's cap. */
const PAGE_CHARACTERS = 200_000;

const reply = z.object({ changes: z.array(z.object({ id: z.string(), change: z.string() })) });
type Change = z.infer<typeof reply>['changes'][number];

const CLASSIFY: Prompt<z.infer<typeof reply>> = {
  name: 'factdiff_changes',
  role: 'extract',
  reply,
  system: `A source page has been edited. You see the facts that were taken from it before, and the page as it is now. Return only the facts whose value the edit changed, each with a short instruction that says what changed, such as "the price went from $40 to $55". Do not rewrite the facts.

Reply as {"changes":[{"id":"f3","change":""}]}`,
};

const REWRITE = prosePrompt(
  'factdiff_section',
  `Some facts behind this section of a report have changed. Return the section with each change applied, and correct any total, comparison or conclusion that depends on it. Do not mention the old values. Keep everything else word for word, the {{CITE:f3}} markers included.`,
);

/** The paper's updater: a classifier reads each changed page, and the sections that cite a change are rewritten. */
export async function factDiff(model: Model, revision: Revision): Promise<string> {
  const { marked, after } = revision;
  const changes = await classify(model, revision);
  const facts = byId(marked.facts);
  const sections = await Promise.all(
    marked.sections.map(async (section) => {
      const cited = new Set(factsCitedIn(section.text));
      const notes = changes
        .filter(({ id }) => cited.has(id))
        .map(({ id, change }) => `${id}: ${oneLine(facts.get(id)!.text)}\nCHANGE: ${oneLine(change)}`);
      if (notes.length === 0) return section;
      const message = [...notes, 'SECTION:', section.text];
      return { ...section, text: await askForProse(model, REWRITE, message, countWords(section.text)) };
    }),
  );
  return renderMarked({ ...marked, sections }, after.sources);
}

/** As published, the classifier sees only the facts that the report cites. */
async function classify(model: Model, revision: Revision): Promise<Change[]> {
  const { marked, after } = revision;
  const cited = new Set(marked.sections.flatMap(({ text }) => factsCitedIn(text)));
  const texts = pageTexts(after.sources);
  const changes = await Promise.all(
    changedSources(revision).map(async ({ now }) => {
      const own = marked.facts.filter(({ id, sources }) => cited.has(id) && sources.includes(now.id));
      if (own.length === 0) return [];
      const page = texts.get(now.id)!.slice(0, PAGE_CHARACTERS);
      const message = [...own.map(({ id, text }) => `${id}: ${oneLine(text)}`), 'PAGE:', page].join('\n');
      return (await model.ask(CLASSIFY, message, { outputTokens: 100 + 60 * own.length })).changes;
    }),
  );
  return changes.flat();
}
