import { z } from 'zod';
import type { Model, Prompt } from '../../shared/engines/openai/model.ts';

const reply = z.object({ empty: z.array(z.string()), telling: z.array(z.string()) });
export type WrittenLines = z.infer<typeof reply> & { language: string };

const WRITE: Prompt<z.infer<typeof reply>> = {
  name: 'write_lines',
  role: 'judge',
  reply,
  system: `Invent single lines, as they would come out of a real document of the kind that you are given, in its language and voice.
- empty: 20 lines that tell a reader nothing: titles, labels, navigation, notices of a site, advertisements and calls to action, bylines, bibliography entries, pointers to other parts, torn fragments, small talk, platitudes, and lines that only say what a document, section or meeting deals with.
- telling: 20 lines, on the same matters and in the same voice, that state something worth quoting: a finding, rule, decision, reason, price or date. Half have no figure, and some are short list items.
Vary their length and their openings. Reply as {"empty":["…"],"telling":["…"]}`,
};
/** Without these, a fit takes every short sentence with a name in it for a title. */
const WRITE_SHORT: Prompt<z.infer<typeof reply>> = {
  ...WRITE,
  name: 'write_short_lines',
  system: `Invent single lines, as they would come out of a real document of the kind that you are given, in its language.
- telling: 16 plain, whole sentences of 4 to 12 words that state a fact or a decision, with no figure. Most hold capitalised names of people, firms, places, laws or data sets.
- empty: 10 lines that tell nothing: 3 headlines or titles, of which one ends in a full stop, 3 calls to action, and 4 sentences that only say what a document or meeting covers.
Reply as {"empty":["…"],"telling":["…"]}`,
};
const DOCUMENTS = {
  English: `a software vendor's blog|a product page for office chairs|a newspaper's page on a rail strike|minutes of a school board
    |a transcript of a budget meeting, with its ums|a medical paper|an earnings call|a government guidance page on visas
    |an encyclopedia page on a river|a design proposal for a database|a lease|the README of a data set
    |a consultancy's report on shipping|a thread of work emails|a review site on mortgages|an incident report
    |release notes|a slide deck on a new snack|a committee hearing on farming|an insurer's help centre`,
  Chinese: `a news site on house prices|an encyclopedia page on a company|a ministry's notice|a hospital's blog|a court ruling`,
  German: `a statute on renting|a news site on energy|minutes of a town council|a shop's page for bicycles`,
  French: `a ministry's page on pensions|a newspaper's page on wine`,
  Spanish: `a bank's blog|a regulation on water`,
  Japanese: `a maker's press release`,
};

/** Empty and telling lines on the same subjects, from which a fit learns their form and not their subject. */
export function writtenLines(model: Model): Promise<WrittenLines[]> {
  const kinds = Object.entries(DOCUMENTS).flatMap(([language, list]) =>
    list.split('|').map((kind) => ({ language, kind: kind.trim() })),
  );
  return Promise.all(
    [WRITE, WRITE_SHORT].flatMap((prompt) =>
      kinds.map(async ({ language, kind }) => ({
        language,
        ...(await model.ask(prompt, `${kind}, in ${language}`, { outputTokens: 3000 })),
      })),
    ),
  );
}
