import { findQuantities } from '../shared/text/quantities/index.ts';
import { containment } from '../shared/text/similarity.ts';
import { splitUnits } from '../shared/text/units.ts';
import { isNegated, keywords } from '../shared/text/words.ts';
import type { Answerers } from './stand-in.ts';

// A dull, honest judge that reads the real prompts and goes by shared words.

const words = (text: string) => new Set(keywords(text));
const digits = (text: string): string[] => text.match(/\d[\d,.]*\d|\d/g) ?? [];
const matches = (message: string, pattern: RegExp) => Array.from(message.matchAll(pattern), (match) => match.slice(1));
/** The words with which the stand-in writer frames a fact. */
const FRAME = /^(?:Reportedly:|Sources differ:|Above all,) |\((?:earlier|superseded)\) /g;
const GROUNDS = { confidence: 4, justification: 'The words and figures of the claim were compared with the evidence.' };

function support(claim: string, evidence: { n: number; text: string }[]) {
  const scored = evidence.map(({ n, text }) => ({ n, text, share: containment(words(claim), words(text)) }));
  const top = scored.sort((a, b) => b.share - a.share)[0];
  if (!top || top.share < 0.5) return { verdict: 'unsupported', passages: [] };
  const conflicts = digits(claim).some((figure) => !digits(top.text).includes(figure));
  const verdict = conflicts ? 'contradicted' : top.share >= 0.7 ? 'supported' : 'partial';
  const rivals = findQuantities(top.text.split(' › ').at(-1)!).filter(({ text }) => !claim.includes(text));
  const problem = conflicts && `The source gives ${rivals.map(({ text }) => text).join(' and ')}.`;
  return { verdict, passages: [top.n], ...(problem && rivals.length > 0 && { problem }) };
}

function consistency(a: string, b: string) {
  const [ours, theirs] = [a, b].map((text) => words(text.replace(/\b\d[\d,.]*/g, ' ')));
  const alike = Math.min(containment(ours!, theirs!), containment(theirs!, ours!)) >= 0.8;
  const differ = String(digits(a)) !== String(digits(b)) || isNegated(a) !== isNegated(b);
  return alike && differ ? 'contradicts' : 'consistent';
}

/** Sentences with figures answer the task, as they do for the stand-in writer. */
function restate(message: string) {
  const text = message.slice(message.indexOf('\nText:\n') + 7);
  const marked = text.replace(
    /(\.|。)?((?: \[\d+\])+)/g,
    (_, stop = '', marks: string) => ` REFS${digits(marks).join('x')}${stop}`,
  );
  return splitUnits(marked).map((unit) => {
    const statement = unit.text.replace(/ ?REFS[\dx]+/g, '');
    const direct = /\d/.test(statement) || isNegated(statement);
    const citedRefs = digits(/REFS[\dx]+/.exec(unit.text)?.[0] ?? '').map(Number);
    return {
      text: statement,
      time: '',
      entities: [],
      grade: direct ? 'direct' : 'supporting',
      salience: direct ? 8 : 5,
      citedRefs,
    };
  });
}

function align(message: string) {
  const evidence = matches(message, /^\[(\d+)\] \(\S+\) (.*)$/gm).map(([n, text]) => ({ n: Number(n), text: text! }));
  const { verdict, passages } = support(/^Claim: (.*)/.exec(message)![1]!, evidence);
  return { verdict: verdict === 'contradicted' ? 'unsupported' : verdict, evidence: passages, ...GROUNDS };
}

/** The claims of a `judge_claims` message, each with its passages. */
export function listedClaims(message: string) {
  const texts = new Map<string, string>();
  return message.split('\n\n').map((block) => {
    const [, kind, n, text] = /^(Claim|Label|Assessment|Gap|Opinion) (\d+): (.*)/.exec(block)!;
    const passages = matches(block, /^\[(\d+)\] (.*)$/gm).map(([number, passage]) => {
      if (!texts.has(number!)) texts.set(number!, passage!);
      return { n: Number(number), text: texts.get(number!)! };
    });
    return { n: Number(n), kind, text: text!, passages };
  });
}

export const auditAnswers: Answerers = {
  sort_lines(message) {
    const numbersOf = (pattern: RegExp) =>
      matches(message, /^(\d+) (.*)$/gm).flatMap(([n, text]) => (pattern.test(text!) ? Number(n) : []));
    return { own: numbersOf(/^We recommend|\bshould\b/), gaps: [], none: numbersOf(/^# (?!.*[$€£%])|^\D*:$/) };
  },
  judge_claims(message) {
    const answers = listedClaims(message).map(({ n, kind, text, passages }) => {
      const said = text.replace(FRAME, '');
      if (kind === 'Opinion' && digits(text).length === 0)
        return { n, verdict: 'supported', passages: [], confidence: 4 };
      const joined = { n: passages[0]!.n, text: passages.map((passage) => passage.text).join(' ') };
      if (kind === 'Label') return { n, verdict: 'supported', passages: [joined.n], confidence: 4 };
      // It passes a sentence of the stand-in writer's only if no word is added.
      if (said !== text)
        return {
          n,
          ...(containment(words(said), words(joined.text)) === 1
            ? support(said, [joined])
            : { verdict: 'unsupported', passages: [] }),
          confidence: 4,
        };
      return { n, ...support(text, passages), confidence: 4 };
    });
    const problem = 'The passages lack some of its words or figures.';
    return {
      sums: [],
      faults: answers.filter(({ verdict }) => verdict !== 'supported').map((answer) => ({ problem, ...answer })),
      supported: answers.filter(({ verdict }) => verdict === 'supported').map(({ n, passages }) => [n, 4, ...passages]),
    };
  },
  look_again: (message) => ({
    claims: listedClaims(message).map(({ n }) => ({
      n,
      why: '',
      objection: 'stands',
      passages: [],
      assumed: [],
      sums: [],
    })),
  }),
  audit_coverage(message) {
    const sentences = new Map(matches(message, /^(S\d+): (.*)$/gm).map(([id, text]) => [id, text!]));
    const facts = matches(message, /^Fact (\d+) \(([^)]*)\): (.*)$/gm).map(([n, ids, text]) => {
      const { verdict } = support(
        text!,
        ids!.split(' ').map((id) => ({ n: 0, text: sentences.get(id)! })),
      );
      return { n: Number(n), covered: { supported: 'yes', partial: 'partly' }[verdict] ?? 'no' };
    });
    return { facts };
  },
  audit_pairs: (message) => ({
    pairs: matches(message, /^Pair (\d+)\nA: (.*)\nB: (.*)$/gm).map(([n, a, b]) => ({
      n: Number(n),
      conflict: '',
      verdict: consistency(a!, b!),
    })),
  }),
  paper_facts: (message) => ({ statements: restate(message).map(({ citedRefs: _refs, ...statement }) => statement) }),
  paper_claims: (message) => ({ statements: restate(message) }),
  paper_support: align,
  paper_coverage: align,
  paper_pair: (message) => ({
    verdict: consistency(...(matches(message, /^[AB]: (.*)$/gm).flat() as [string, string])),
    ...GROUNDS,
  }),
};
