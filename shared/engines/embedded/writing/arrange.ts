import { groupBy } from '../../../text/collections.ts';
import type { Placement } from '../../fact-view.ts';
import type { Arranged, ArrangeRequest } from '../../ranker.ts';
import { sharingHeadings, underOwnHeadings } from '../headings.ts';
import type { TextModels } from '../models/index.ts';
import { smallWholes } from '../passages.ts';
import { isTelling } from './bearing.ts';
import type { PickedFact } from './offers.ts';
import { pick } from './pick.ts';
import { queriesOf } from './queries.ts';
import { search } from './signals.ts';

/** The best of each query are key facts, whose absence an audit counts. */
const KEY_FACTS = { aQuery: 2, inAll: 15 };
export const OFF_TOPIC: Placement = { grade: 'off_topic', salience: 0, topic: null };

/** Ranks the whole bundle against each question. Salience falls with a fact's place in that ranking. */
export async function arrange(request: ArrangeRequest, models: TextModels): Promise<Arranged> {
  const { brief, facts, placements: proposed, mayOpenTopics } = request;
  // What was worked out in answer to a question stays with it, and takes the place of that table's own rows.
  const isWorkedAnswer = (at: number): boolean =>
    !!facts[at]!.computed && proposed[at]!.grade === 'direct' && proposed[at]!.salience === 10;
  const answered = [...facts.keys()].filter(isWorkedAnswer);
  const isOutdone = ({ group: [at], query, opens }: PickedFact): boolean =>
    answered.some(
      (one) =>
        proposed[one]!.topic === queries[query]!.topic &&
        (facts[at!]!.row ? facts[one]!.source.id === facts[at!]!.source.id : opens === 0),
    );
  const placements = facts.map((_, at) => (isWorkedAnswer(at) ? proposed[at]! : OFF_TOPIC));
  if (facts.length === 0) return { topics: brief.topics, placements };
  const queries = queriesOf(brief, facts);
  const found = await search(queries, brief.task, facts, models);
  const exhibits = pick(queries, found, facts).filter((choice) => !isOutdone(choice));
  const wholeOf = smallWholes(facts);

  const quoted: number[] = [];
  const place = (at: number, placement: Placement): void => {
    if (placements[at] !== OFF_TOPIC) return;
    placements[at] = placement;
    if (placement.salience > 0) quoted.push(at);
  };
  const echoes = groupBy(found.echoes, ([at]) => at);
  const sayerOf = (at: number): number | undefined =>
    echoes.get(at)?.find(([, other]) => placements[other]!.salience > 0)?.[1];

  for (const [rank, { group, query, isWeak, isAnswer }] of exhibits.entries()) {
    if (sayerOf(group[0]!) !== undefined || (!isAnswer && (await found.restates(group[0]!, quoted)))) continue;
    const salience = isAnswer ? 10 : 9.5 - Math.log2(1 + rank);
    const isAmongBest = exhibits.slice(0, rank).filter((other) => other.query === query).length < KEY_FACTS.aQuery;
    const grade = (rank < KEY_FACTS.inAll || isAmongBest) && !isWeak ? 'direct' : 'supporting';
    const [{ topic }, { row }] = [queries[query]!, facts[group[0]!]!];
    for (const at of isWeak ? [] : wholeOf(group[0]!)) place(at, { grade, topic, salience });
    // A comparison needs every side, although a subject's name sways the models.
    if (grade === 'direct' && !row && found.agreement < 0.5)
      for (const at of await found.counterparts(group[0]!))
        if (isTelling(found.telling[at]!)) place(at, { grade, topic, salience: Math.min(salience, 9.5) - 1 });
    // Repeats and rivals are kept for `compare`, and are shown only by way of the fact that they bear on.
    for (const at of group)
      place(at, { grade: at === group[0] ? grade : 'contextual', topic, salience: at === group[0] ? salience : 0 });
  }
  // A fuller wording that came later takes the place of the one that it includes.
  for (const at of quoted) {
    const fuller = sayerOf(at);
    if (fuller === undefined) continue;
    if (placements[fuller]!.salience < placements[at]!.salience) placements[fuller] = placements[at]!;
    placements[at] = OFF_TOPIC;
  }
  const shown = [...placements];
  for (const { pair } of found.doubts) {
    const { topic } = pair.map((at) => shown[at]!).find((placement) => placement !== OFF_TOPIC) ?? {};
    if (topic !== undefined) for (const at of pair) place(at, { grade: 'contextual', salience: 0, topic });
  }
  const isOpen = mayOpenTopics && brief.topics.every(({ questions }) => questions.length === 0);
  if (isOpen) return underOwnHeadings(brief.topics, facts, placements);
  const guestsOf = (topic: number): number[] =>
    exhibits.flatMap(({ query, alsoFor = [] }) => (queries[query]!.topic === topic ? alsoFor : []));
  const topics = mayOpenTopics ? sharingHeadings(brief.topics, guestsOf) : brief.topics;
  return { topics, placements };
}
