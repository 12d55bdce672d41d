import { diffArrays } from 'diff';
import type { Cause, Change } from '../../../facts/report.ts';
import { sentencesOf } from '../../../facts/section.ts';
import { plainText } from '../../../text/plain-text.ts';
import { type Content, h, type Markup } from '../markup.ts';
import { type Chapter, linkTo } from '../page.ts';
import { placeId } from '../panels.ts';
import type { ReportView } from './view.ts';

/** Past this many edits a sentence was rewritten, and reads better whole. It also bounds the comparison's time. */
const MAX_EDITS = 24;
const WORD = /\p{N}+(?:[.,]\p{N}+)*|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|[^]/gu;

/** Old and new wording as one text, with the words that went struck out. */
function redline(before: string | null, after: string | null): Content {
  const words = (text: string): string[] => text.match(WORD) ?? [];
  const edits = before && after && diffArrays(words(before), words(after), { maxEditLength: MAX_EDITS });
  if (!edits) return [before && h('del', before), ' ', after && h('ins', after)];
  return edits.map(({ value, added, removed }) => {
    const text = value.join('');
    return added || removed ? h(added ? 'ins' : 'del', text) : text;
  });
}

function renderCause({ location, before, after }: Cause): Markup {
  const wording = redline(before && plainText(before), after && plainText(after));
  return h('blockquote.passage', h('small', linkTo(location, location)), wording);
}

export function changesChapter({ report, labels }: ReportView): Chapter | false {
  const titles = new Map(report.sections.map(({ id, title }) => [id, title]));
  const present = new Set(sentencesOf(...report.sections).map(({ id }) => id));
  const renderChange = ({ kind, section, sentence, before, after, causes }: Change): Markup => {
    const title = titles.get(section);
    const place = present.has(sentence) ? h('a', { href: `#${placeId(sentence)}` }, title) : title;
    return h(
      'li',
      h('p.muted', h(kind === 'flagged' ? 'span.tag.warn' : 'span.tag', labels.change[kind]), ' ', place),
      h('p', kind === 'flagged' ? (after ?? before) : redline(before, after)),
      causes.map(renderCause),
    );
  };
  const count = report.changes.length;
  const body = h('ul.entries', report.changes.map(renderChange));
  return count > 0 && { id: 'changes', title: labels.changesSince(report.edition - 1), count, body };
}
