import { groupBy, tally, top } from '../../../text/collections.ts';
import { linesIn } from '../../../text/setting.ts';
import type { FactView, Placement } from '../../fact-view.ts';
import type { Arranged, ArrangeRequest, Topic } from '../../ranker.ts';
import type { TextModels } from '../models/index.ts';
import { smallWholes } from '../passages.ts';
import type { PickedFact } from './offers.ts';
import { pick } from './pick.ts';
import { queriesOf } from './queries.ts';
import { search } from './signals.ts';

/** The best of each query are key facts, whose absence an audit counts. */
const KEY_FACTS = { aQuery: 2, inAll: 15 };
const MOST_OWN_TOPICS = 8;
export const OFF_TOPIC: Placement = { grade: 'off_topic', salience: 0, topic: null };

/** Ranks the whole bundle against each question. Salience falls with a fact's place in that ranking. */
export async function arrange(request: ArrangeRequest, models: TextModels): Promise<Arranged> {
  const { brief, facts, placements: proposed, mayOpenTopics } = request;
  // What was worked out in answer to a question stays with it, and takes the place of that table's own rows.
  const isWorkedAnswer = (at: number): boolean =>
    !!facts[at]!.computed && proposed[at]!.grade === 'direct' && proposed[at]!.salience === 10;
  const answered = [...facts.keys()].filter(isWorkedAnswer);
  const isOutdone = ({ group: [at], query }: PickedFact): boolean =>
    !!facts[at!]!.row &&
    answered.some(
      (one) => facts[one]!.source.id === facts[at!]!.source.id && proposed[one]!.topic === queries[query]!.topic,
    );
  const placements = facts.map((_, at) => (isWorkedAnswer(at) ? proposed[at]! : OFF_TOPIC));
  if (facts.length === 0) return { topics: brief.topics, placements };
  const queries = queriesOf(brief, facts);
  const found = await search(queries, brief.task, facts, models);
  const exhibits = pick(queries, found, facts).filter((choice) => !isOutdone(choice));
  const wholeOf = smallWholes(facts);

  const place = (at: number, placement: Placement): void => {
    if (placements[at] === OFF_TOPIC) placements[at] = placement;
  };
  const echoes = groupBy(found.echoes, ([at]) => at);
  const isSaid = (at: number): boolean => !!echoes.get(at)?.some(([, other]) => placements[other!]!.salience > 0);

  for (const [rank, { group, query, isWeak, isAnswer }] of exhibits.entries()) {
    if (isSaid(group[0]!)) continue;
    const salience = isAnswer ? 10 : 9.5 - Math.log2(1 + rank);
    const isAmongBest = exhibits.slice(0, rank).filter((other) => other.query === query).length < KEY_FACTS.aQuery;
    const grade = (rank < KEY_FACTS.inAll || isAmongBest) && !isWeak ? 'direct' : 'supporting';
    const [{ topic }, { row }] = [queries[query]!, facts[group[0]!]!];
    for (const at of isWeak ? [] : wholeOf(group[0]!)) place(at, { grade, topic, salience });
    // A comparison needs every side, although a subject's name sways the models.
    if (grade === 'direct' && !row && found.agreement < 0.5)
      for (const at of await found.counterparts(group[0]!))
        place(at, { grade, topic, salience: Math.min(salience, 9.5) - 1 });
    // Repeats and rivals are kept for `compare`, and are shown only by way of the fact that they bear on.
    for (const at of group)
      place(at, { grade: at === group[0] ? grade : 'contextual', topic, salience: at === group[0] ? salience : 0 });
  }
  const shown = [...placements];
  for (const { pair } of found.doubts) {
    const { topic } = pair.map((at) => shown[at]!).find((placement) => placement !== OFF_TOPIC) ?? {};
    if (topic !== undefined) for (const at of pair) place(at, { grade: 'contextual', salience: 0, topic });
  }
  const isOpen = mayOpenTopics && brief.topics.every(({ questions }) => questions.length === 0);
  return isOpen ? underOwnHeadings(brief.topics, facts, placements) : { topics: brief.topics, placements };
}

/** With no outline, the sources' own headings are the sections. */
function underOwnHeadings(known: Topic[], facts: FactView[], placements: Placement[]): Arranged {
  const headings = facts.map(({ setting, source }) => linesIn(setting, 'heading').at(-1) ?? source.title);
  const uses = tally(headings.map((heading, at) => (placements[at]!.grade === 'direct' ? [heading] : [])));
  const fresh = [...uses.keys()].filter((heading) => !known.some(({ title }) => title === heading));
  const opened = top(fresh, Math.max(0, MOST_OWN_TOPICS - known.length), (heading) => uses.get(heading)!);
  const topics = [...known, ...opened.map((title) => ({ title, questions: [] }))];
  return {
    topics,
    placements: placements.map((placement, at) => {
      const topic = topics.findIndex(({ title }) => title === headings[at]);
      return topic < 0 ? placement : { ...placement, topic };
    }),
  };
}
