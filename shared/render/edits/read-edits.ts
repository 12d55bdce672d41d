import type { Heading, RootContent } from 'mdast';
import { phrasesFor } from '../../facts/phrases.ts';
import type { LeftOut, Report } from '../../facts/report.ts';
import { sentencesOf, type Section } from '../../facts/section.ts';
import { best, groupBy, unique } from '../../text/collections.ts';
import { plainText } from '../../text/plain-text.ts';
import { BYLINE, headingLine, referenceLine, styleOf, titleLine } from '../markdown/report.ts';
import { essence, KnownSentences } from './known-sentences.ts';
import { readBlock, sourceOf } from './read-block.ts';
import { traceTyped } from './trace-typed.ts';

/** The edition, with the edits that a person made to its `report.md`. */
export async function readEdits(report: Report, markdown: string): Promise<Report> {
  const style = styleOf(report);
  const known = new KnownSentences(report, style);
  const referenceLines = new Set(style.citations.references.map((reference) => essence(referenceLine(reference))));
  const text = (node: RootContent): string => sourceOf(node, markdown);
  const nodes = (await parse(markdown)).filter((node) => !text(node).startsWith(BYLINE));

  const title = isHeading(nodes[0], 1) ? text(nodes.shift()!) : undefined;
  const end = referencesStart(nodes, markdown, referenceLines, report.language);
  const tail = markdown
    .slice(nodes[isHeading(nodes[end], 2) ? end + 1 : end]?.position!.start.offset ?? markdown.length)
    .split('\n')
    .filter((line) => !referenceLines.has(essence(line)));

  const drafts: { heading: string; section: Pick<Section, 'blocks'> }[] = [];
  for (const node of nodes.slice(0, end)) {
    if (isHeading(node, 2) || drafts.length === 0) {
      drafts.push({ heading: isHeading(node, 2) ? text(node) : '', section: { blocks: [] } });
    }
    if (!isHeading(node, 2)) drafts.at(-1)!.section.blocks.push(readBlock(node, markdown, known));
  }

  const counters = { ...report.counters };
  const sections = identify(drafts, report.sections, known, () => `t${++counters.topic}`);
  const sentences = sentencesOf(...sections);
  const typed = sentences.filter(({ id }) => id === '');
  traceTyped(typed, known.missing, report, () => `c${++counters.sentence}`);

  const cited = new Set(sentences.flatMap((sentence) => sentence.facts));
  const deleted = unique(known.missing.flatMap((sentence) => sentence.facts)).filter((id) => !cited.has(id));
  const retitled = title !== undefined && essence(title) !== essence(titleLine(report));
  return {
    ...report,
    ...(retitled && { title: headingText(title), typedTitle: title }),
    sections,
    leftOut: [
      ...report.leftOut.filter(({ fact }) => !cited.has(fact)),
      ...deleted.map((fact): LeftOut => ({ fact, reason: 'deleted' })),
    ],
    typedTail:
      tail
        .join('\n')
        .replace(/\n{3,}/g, '\n\n')
        .trim() || undefined,
    counters,
  };
}

/** A section is known by its heading or, if a person changed that, by its sentences. */
function identify(
  drafts: { heading: string; section: Pick<Section, 'blocks'> }[],
  old: Section[],
  known: KnownSentences,
  nextId: () => string,
): Section[] {
  const free = new Map(old.map((section) => [essence(headingLine(section)), section]));
  const byHeading = drafts.map(({ heading }) => {
    const section = free.get(essence(heading));
    free.delete(essence(heading));
    return section;
  });
  const freeIds = new Set(Array.from(free.values(), ({ id }) => id));
  return drafts.map(({ heading, section }, index) => {
    if (byHeading[index]) return { ...byHeading[index], ...section };
    const origins = groupBy(sentencesOf(section), (sentence) => known.sections.get(sentence) ?? '');
    const origin = best(
      [...origins.keys()].filter((id) => freeIds.has(id)),
      (id) => origins.get(id)!.length,
    );
    if (origin) freeIds.delete(origin);
    return { id: origin ?? nextId(), title: headingText(heading), typedTitle: heading, ...section };
  });
}

/** The index of the references' heading, or of their first line if a person took the heading out. */
function referencesStart(nodes: RootContent[], markdown: string, lines: Set<string>, language: string): number {
  const { references } = phrasesFor(language);
  const heading = nodes.findLastIndex(
    (node) => isHeading(node, 2) && headingText(sourceOf(node, markdown)) === references,
  );
  if (heading >= 0) return heading;
  const first = nodes.findIndex((node) => lines.has(essence(sourceOf(node, markdown).split('\n', 1)[0]!)));
  if (first < 0) return nodes.length;
  return isHeading(nodes[first - 1], 2) ? first - 1 : first;
}

function isHeading(node: RootContent | undefined, depth: Heading['depth']): boolean {
  return node?.type === 'heading' && node.depth === depth;
}

function headingText(heading: string): string {
  return plainText(heading.split('\n', 1)[0]!);
}

async function parse(markdown: string): Promise<RootContent[]> {
  const [{ fromMarkdown }, { gfm }, { gfmFromMarkdown }] = await Promise.all([
    import('mdast-util-from-markdown'),
    import('micromark-extension-gfm'),
    import('mdast-util-gfm'),
  ]);
  return fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }).children;
}
