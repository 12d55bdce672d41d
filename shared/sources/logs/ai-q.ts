import { z } from 'zod';
import { skipped } from '../document.ts';
import type { PageRecord } from '../records.ts';
import { isUrl } from '../urls.ts';
import { blocksOf, type Findings } from './findings.ts';

const runSchema = z.object({ topic: z.string().optional(), citation_section: z.string() });
const ANSWER = /^(?:\*\*Answer:\*\*|ANSWER:)/gm;
const DOCUMENT = /^<Document href="([^"\n]{1,2000})"\/?>/gm;
const RESULT = /^--- Result \d+ ---\n((?:[A-Z][\w ]{1,20}: [^\n]*\n){1,8})/gm;

/** A run of version 1. An answer that cites a URL is a search result's text; one that cites files is a model's. */
export function aiqRun(value: unknown): Findings | undefined {
  const run = runSchema.safeParse(value).data;
  if (!run) return undefined;
  const pages = blocksOf(run.citation_section, ANSWER).flatMap(({ body }): PageRecord[] => {
    const [text = '', citation = ''] = body.split(/^CITATIONS?:/m);
    const cited = citation.trim().split('\n', 1)[0]!.trim();
    if (isUrl(cited)) return [{ location: cited, text: text.trim() }];
    const unread = skipped(
      "name only: the AI-Q log holds a model's answers about this file, not its text; add the file",
    );
    return cited.split(',').flatMap((name) => (name.trim() ? [{ location: name.trim(), unread }] : []));
  });
  return { task: run.topic, pages };
}

/** The output of the current version's web search and document retrieval. */
export function aiqResults(text: string): Findings | undefined {
  const web = blocksOf(text, DOCUMENT).map(({ head, body }) => {
    const content = body
      .split('</Document>', 1)[0]!
      .replace(/\n---\s*$/, '')
      .trim();
    const title = /^<title>([^]{0,500}?)<\/title>/.exec(content);
    return { location: head[1], title: title?.[1], text: content.slice(title?.[0].length).trim() };
  });
  const local = blocksOf(text, RESULT).flatMap(({ head, body }) => {
    const field = (name: string): string | undefined => new RegExp(`^${name}: (.+)`, 'm').exec(head[1]!)?.[1]?.trim();
    const [location, page] = [field('Source'), field('Page')];
    const passage = body
      .split(/^<Document href=/m, 1)[0]!
      .replace(/\n---\s*$/, '')
      .trim();
    return location ? [{ location, text: passage, parts: page ? [{ label: `p. ${page}`, start: 0 }] : [] }] : [];
  });
  return web.length + local.length > 0 ? { pages: [...web, ...local] } : undefined;
}
