import { blocksOf, type Findings } from './findings.ts';

const EXCERPT = /^Source: ([^\n]+)\nTitle:([^\n]*)\nContent:/gm;

/** The research context that its writer is given. */
export function gptResearcher(text: string): Findings | undefined {
  // The contexts of its sub-queries are joined with a space.
  const blocks = blocksOf(text.replace(/^ Source: /gm, 'Source: '), EXCERPT);
  const pages = blocks.map(({ head, body }) => ({ location: head[1]!.trim(), title: head[2], text: body.trim() }));
  return pages.length > 0 ? { pages } : undefined;
}
