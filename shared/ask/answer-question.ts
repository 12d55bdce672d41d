import { checkSentences } from '../check/check-sentences.ts';
import { proposedBlocks } from '../check/proposed.ts';
import type { Sentence } from '../document/tree.ts';
import type { FollowUp } from '../engines/answerer.ts';
import type { Engine } from '../engines/engine.ts';
import { evidenceOf, type FactView } from '../engines/fact-view.ts';
import { unique } from '../text/collections.ts';
import { isEnglish } from '../text/language.ts';
import { defuseMarkers, markersFor } from '../text/markers.ts';
import { oneLine } from '../text/one-line.ts';
import { type Answer, lineOf, NOT_FOUND, NOT_STATED, numbered } from './answer.ts';
import { asCitable, type Citable, citablePassages } from './citable.ts';
import { fused, search, searchByPieces, withRivals } from './find-passages.ts';
import { gather, type Holdings, planAndQuery } from './gather.ts';

/** By keywords, and as many again by meaning. */
const CANDIDATES = 20;
const PASSAGES_GIVEN = 5;

const viewsOf = (citable: Citable[]): FactView[] => citable.map(({ view }) => view);

/** Three calls at most: one plans the search, one writes, and one judges. */
export async function answerQuestion(followUp: FollowUp, holdings: Holdings, engine: Engine): Promise<Answer> {
  const { answerer } = engine;
  if (!answerer.answer) return bestPassages(followUp, holdings, engine);

  const { shown, passages } = await gather(followUp, holdings, answerer);
  const read = new Set(shown);
  const silence = passages.every((passage) => read.has(passage)) ? NOT_STATED : NOT_FOUND;
  if (shown.length === 0) return silence;
  const drafted = await answerer.answer(followUp, viewsOf(shown));
  const blocks = proposedBlocks(
    [drafted.sentences, [drafted.standby]].map((all) => ({ kind: 'paragraph', sentences: all.map((one) => [one]) })),
  );
  const [proposed, [standby]] = [blocks[0]!.sentences, blocks[1]!.sentences];
  if (proposed.every(({ kind }) => kind === 'gap')) return silence;

  const { question, brief } = followUp;
  const task = `${brief.task} Now the reader asks this, which is no evidence for what it assumes: ${question}`;
  const grounds = { brief: { ...brief, task }, facts: viewsOf(shown), searchable: viewsOf(passages) };
  const { problems } = await checkSentences(blocks, grounds, engine);
  const passes = (sentence: Sentence): boolean => !problems.has(sentence);
  const sentences = !passes(proposed[0]!) && standby && passes(standby) ? proposed.with(0, standby) : proposed;
  const quotesOf = ({ facts }: Sentence): Citable[] => shown.filter(({ view }) => facts.includes(view.id));
  const leftOut = sentences.filter((sentence) => !passes(sentence)).length;

  // The first sentence is the answer. Without it, its conditions and exceptions could mislead.
  if (!passes(sentences[0]!) || sentences.filter(passes).every(({ facts }) => facts.length === 0)) {
    const closest = unique([...sentences.flatMap(quotesOf), ...shown]).slice(0, PASSAGES_GIVEN);
    return { ...quoting(withRivals(closest, passages), holdings), leftOut };
  }
  // A later one may be an exception that the reader needs, so its quotes take its place.
  const lines = sentences.flatMap((one) => (passes(one) ? lineOf(one) : quotesOf(one).map(quotedLine)));
  return { status: 'answered', ...numbered(unique(lines), shown, holdings.sources), leftOut };
}

async function bestPassages(followUp: FollowUp, holdings: Holdings, { answerer }: Engine): Promise<Answer> {
  const { question } = followUp;
  const passages = citablePassages(holdings.sources, holdings.facts, [question]);
  const sentences = passages.map(({ passage }) => passage!.units.map(({ text }) => text));
  const alike = (await answerer.findAlike?.(followUp, sentences, CANDIDATES)) ?? [];
  const matching = isEnglish(question) ? search(passages, [question]) : searchByPieces(passages, question);
  const nearest = alike.map((at) => passages[at]!);
  // A reader's words are seldom the source's, so meaning counts twice.
  const found = fused([nearest, nearest, matching.slice(0, CANDIDATES)]);
  const { results } = await planAndQuery(followUp, holdings.sources, matching, answerer);
  const worked = asCitable(results, holdings.sources, passages.length);
  // Without a model, to find nothing does not show that the sources are silent.
  if (found.length + worked.length === 0)
    return { ...NOT_STATED, status: 'passages', answer: 'No passage matches the question.' };
  const order = (await answerer.reorder?.(question, viewsOf(found))) ?? viewsOf(found);
  const best = order.slice(0, PASSAGES_GIVEN).map((view) => found.find((one) => one.view === view)!);
  return quoting([...worked, ...withRivals(best, passages)], holdings);
}

function quoting(passages: Citable[], { sources }: Holdings): Answer {
  return { status: 'passages', ...numbered(passages.map(quotedLine), passages, sources), leftOut: 0 };
}

function quotedLine({ view }: Citable): string {
  const standing = view.standing === 'current' ? '' : `(${view.standing}) `;
  return `${standing}${defuseMarkers(oneLine(evidenceOf(view)))} ${markersFor([view.id])}`;
}
