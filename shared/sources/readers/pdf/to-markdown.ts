import { best, groupBy, sum } from '../../../text/collections.ts';
import { escapeText, heading, withListMarkers } from '../../markdown/escape.ts';
import type { Print, Rules } from './geometry.ts';
import { layOut, type PageBlock } from './layout/index.ts';
import { marksToMarkdown, unmarked } from './layout/inline.ts';
import { lineJoiner } from './layout/line-joiner.ts';
import { toPhrases } from './layout/phrases.ts';
import { isMostlyRightToLeft, mirrored } from './layout/right-to-left.ts';
import { withoutRunningLines } from './layout/running-lines.ts';
import { withColumnsAsLines } from './layout/vertical.ts';
import type { PageContent } from './page/index.ts';
import { tableToMarkdown, type TableHead } from './tables/index.ts';
import type { TitleCandidate } from './title.ts';

export interface PdfPage {
  phrases: Print[];
  rules: Rules;
  height: number;
  isOcr: boolean;
}

const MAX_HEADING_CHARACTERS = 200;
const MAX_BOLD_HEADING_CHARACTERS = 80;
const CONTINUED = /\bcont(?:inued|'d|d?\.)/i;

export function toPage(content: PageContent): PdfPage {
  const { words, rules, height, isOcr } = withColumnsAsLines(content);
  const isFromRight = isMostlyRightToLeft(words);
  const phrases = toPhrases(words, rules.down, isFromRight);
  if (!isFromRight) return { phrases, rules, height, isOcr };
  return {
    phrases: phrases.map(mirrored),
    rules: { across: rules.across.map(mirrored), down: rules.down.map(mirrored) },
    height,
    isOcr,
  };
}

/** Each page's text, and the paragraphs of the first that has any. */
export function pagesToMarkdown(pages: PdfPage[]): { texts: string[]; opening: TitleCandidate[] } {
  const bodies = withoutRunningLines(pages);
  const phrases = bodies.flat();
  const blocks = bodies.map((body, index) => layOut(body, pages[index]!.rules));
  const inOrder = blocks.flat().flatMap((block) => ('lines' in block ? block.lines.flat() : block.paragraph));
  const joinTexts = lineJoiner(inOrder.map(({ text }) => text));
  const join = (lines: Print[]): string => joinTexts(lines.map(({ text }) => text));
  const bySize = groupBy(phrases, ({ size }) => Math.round(size * 2) / 2);
  const bodySize = best(bySize, ([, group]) => sum(group.map(({ text }) => text.length)))?.[0] ?? 1;

  function describe(paragraph: Print[]): TitleCandidate {
    const [text, scale] = [join(paragraph), paragraph[0]!.size / bodySize];
    const isBold =
      scale > 0.95 &&
      text.length < MAX_BOLD_HEADING_CHARACTERS &&
      paragraph.every((line) => line.isBold) &&
      !/[:：]/.test(text);
    const standsOut = isBold || (scale > 1.14 && text.length < MAX_HEADING_CHARACTERS);
    return {
      text,
      scale,
      isHeading: standsOut && /\p{L}{2}/u.test(text) && !/[.。]$|^(?:•|\[[ x]\])/.test(unmarked(text)),
    };
  }

  let head: TableHead | undefined;
  function toMarkdown(block: PageBlock): string {
    if ('lines' in block) {
      const table = tableToMarkdown(block, join, head);
      head = table.head;
      return table.markdown;
    }
    const { text, scale, isHeading } = describe(block.paragraph);
    // A table goes on past its notes, which are set small.
    if (scale > 0.92 && !CONTINUED.test(text)) head = undefined;
    if (isHeading) return heading(scale > 1.6 ? 1 : scale > 1.14 ? 2 : 3, text);
    return withListMarkers(escapeText(text.replace(/^[-–*❖◆♦⬧] /, '•')));
  }

  const opening = (blocks.find(({ length }) => length > 0) ?? []).flatMap((block) =>
    'paragraph' in block ? [describe(block.paragraph)] : [],
  );
  return {
    texts: blocks.map((page) => marksToMarkdown(page.map(toMarkdown).join('\n\n'))),
    opening: opening.map((candidate) => ({ ...candidate, text: unmarked(candidate.text) })),
  };
}
