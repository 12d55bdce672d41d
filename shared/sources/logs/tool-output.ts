import { dataToMarkdown } from '../markdown/from-data.ts';
import { tryParseJson } from '../parse-json.ts';
import { objectSchema, type PageRecord } from '../records.ts';
import { aiqResults } from './ai-q.ts';
import { pagesIn } from './findings.ts';
import { firecrawl } from './firecrawl.ts';
import { gptResearcher } from './gpt-researcher.ts';
import { openDeepResearch } from './open-deep-research.ts';
import { searchResults } from './search-results.ts';

/** The pages in what one tool call returned. A page's own text is never searched for more. */
export function pagesInToolOutput(output: string): PageRecord[] {
  const value = tryParseJson(output);
  if (value === undefined)
    return (openDeepResearch(output) ?? aiqResults(output) ?? gptResearcher(output))?.pages ?? [];
  return (searchResults(value) ?? firecrawl(value))?.pages ?? pagesIn([value].flat().map(withFieldsAsText));
}

/** A tool that returns data about a page, not its text, has still told the agent those facts. */
function withFieldsAsText(value: unknown): unknown {
  const record = objectSchema.safeParse(value).data;
  const [page] = pagesIn([record]);
  if (!record || !page || page.text !== undefined) return value;
  const facts = Object.entries(record).filter(
    ([name]) => !/^(?:url|link|title|type|score|id|position|rank)$/.test(name),
  );
  const isInformative = facts.some(([name]) => name === 'description');
  return isInformative ? { ...record, content: dataToMarkdown([Object.fromEntries(facts)]) } : value;
}
