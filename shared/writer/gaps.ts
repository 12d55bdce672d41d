import { claimOf, factsCitedIn, mapSentences, newSentence, placedIn } from '../document/blocks.ts';
import { phrasesFor, wordSpace } from '../document/phrases.ts';
import { asSentence } from '../document/punctuation.ts';
import { type Block, type Section, sentencesOf, textOf } from '../document/tree.ts';
import type { Engine } from '../engines/engine.ts';
import type { Ranker } from '../engines/ranker.ts';
import type { Fact } from '../facts/fact.ts';
import { quotedInSetting } from '../facts/mention.ts';
import type { Gap } from '../facts/report.ts';
import { byId, unique } from '../text/collections.ts';
import { differInFiguresOnly } from '../text/figures.ts';
import { defuseMarkers } from '../text/markers.ts';
import { oneLine } from '../text/one-line.ts';
import { keywordIndex } from '../text/search.ts';
import { keywords } from '../text/words.ts';
import type { EditionInputs } from './edition-inputs.ts';
import type { Usable } from './usable-facts.ts';

const UNCITED_FACTS_A_QUESTION = 4;

/** A gap can close only when the report or its sources gain an answer, and open only when the report loses a fact. */
export async function currentGaps(
  sections: Section[],
  { frame, settings, previous }: EditionInputs,
  usable: Usable['usable'],
  engine: Engine,
): Promise<Gap[]> {
  const [before, now] = [factsCitedIn(...(previous?.sections ?? [])), factsCitedIn(...sections)];
  const oldFacts = byId(previous?.facts ?? []);
  const isNew = (id: string): boolean => !differInFiguresOnly(oldFacts.get(id)?.text ?? '', usable.get(id)?.text ?? '');
  const gained = [
    ...[...now].filter((id) => !before.has(id) || isNew(id)),
    ...[...usable.values()].flatMap(({ id, relevance }) =>
      relevance === 'High' && !now.has(id) && isNew(id) ? id : [],
    ),
  ];
  const lost = [...before].some((id) => !now.has(id));
  const known = previous?.gaps ?? [];
  if (frame.changed === 'nothing' && gained.length === 0 && !lost) return known;

  const asked = frame.questions.filter(
    (question) => frame.changed !== 'nothing' || lost || known.some((gap) => gap.question === question),
  );
  const newWords = new Set(gained.flatMap((id) => keywords(usable.get(id)?.text ?? '')));
  // A gap that nothing new bears on keeps its wording.
  const found = frame.gaps ?? (await findGaps(asked, sections, [...usable.values()], engine.ranker));
  const gaps = found.map((gap) => {
    const old = known.find(({ question, coverage }) => question === gap.question && coverage === gap.coverage);
    return old && old.unmatched === gap.unmatched && !keywords(old.missing ?? '').some((word) => newWords.has(word))
      ? old
      : gap;
  });
  const empty = sections.filter(({ blocks }) => blocks.length === 0).map(({ id }) => id);
  const ownTitles = Array.isArray(settings.outline)
    ? settings.outline.filter((topic) => typeof topic === 'string')
    : [];
  const unfilled = frame.topics.filter(({ id, title }) => empty.includes(id) && ownTitles.includes(title));
  const titles = now.size === 0 && gaps.length === 0 ? [frame.title] : unfilled.map(({ title }) => title);
  return [...gaps, ...titles.map((question): Gap => ({ question, coverage: 'unanswered' }))];
}

/** The questions that the sources leave open. A fact that was left out for length still counts as an answer. */
async function findGaps(questions: string[], sections: Section[], facts: Fact[], ranker: Ranker): Promise<Gap[]> {
  if (questions.length === 0) return [];
  const blocks = sections.flatMap((section) => section.blocks);
  const cited = factsCitedIn({ blocks });
  const uncited = facts.filter(({ id, relevance }) => relevance === 'High' && !cited.has(id));
  const index = keywordIndex(uncited.map(({ mentions }) => quotedInSetting(mentions[0]!)));
  const statements = unique([
    ...placedIn(blocks).flatMap(({ sentence, block }) => (sentence.facts.length > 0 ? claimOf(sentence, block) : [])),
    ...questions.flatMap((question) =>
      index.search(question, UNCITED_FACTS_A_QUESTION).map((hit) => quotedInSetting(uncited[hit.index]!.mentions[0]!)),
    ),
  ]);
  const answers = statements.length > 0 ? await ranker.findGaps(questions, statements) : [];
  return questions.flatMap((question, number): Gap | [] => {
    const { coverage, missing = '', unmatched } = answers[number] ?? { coverage: 'unanswered' };
    if (coverage === 'answered') return [];
    if (unmatched) return { question, coverage, unmatched };
    return coverage === 'partly' && missing.trim()
      ? { question, coverage, missing: oneLine(missing) }
      : { question, coverage };
  });
}

/** The gaps that the report's own sentences name, and that its reader need not be told twice. */
export function gapsInText(gaps: Gap[], sections: Section[], questions: string[]): Gap[] {
  const named = sentencesOf(...sections).flatMap(({ leavesOpen = [] }) => leavesOpen.map((n) => questions[n - 1]));
  return gaps.filter(({ question }) => named.includes(question));
}

/** The gaps section's blocks, with a line for each gap that has opened and none for those that have closed. */
export function stateGaps(section: Section, before: Gap[], now: Gap[], language: string): Block[] {
  const phrases = phrasesFor(language);
  const space = wordSpace(language);
  const lineFor = ({ question, coverage, missing, unmatched }: Gap): string =>
    unmatched
      ? asSentence(defuseMarkers(question)) + space + phrases.unmatched(unmatched)
      : phrases[coverage] + defuseMarkers(question) + (missing ? space + phrases.missing + missing : '');
  const open = new Set(now.map(lineFor));
  // A line that a person has reworded or removed does not come back.
  const named = new Set([...before.map(lineFor), ...sentencesOf(section).map(textOf)]);
  const added = [...open].filter((text) => !named.has(text)).map((text) => newSentence([text], { kind: 'gap' }));

  const blocks = mapSentences(section.blocks, (line) =>
    line.author === 'person' || open.has(textOf(line)) ? line : [],
  );
  const list = blocks.findLast(({ kind }) => kind === 'list');
  list?.sentences.push(...added);
  return list || added.length === 0 ? blocks : [...blocks, { kind: 'list', sentences: added }];
}
