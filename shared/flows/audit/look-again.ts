import { z } from 'zod';
import { type JudgedClaim, judgedClaimSchema } from '../../audit/audit.ts';
import { isQuoted, passageSchema } from '../../audit/passages.ts';
import { looksAgain, findFlagCases, flagCaseSchema } from '../../audit/second-look/find.ts';
import { judgeFlags } from '../../audit/second-look/judge.ts';
import type { ClaimCase } from '../../audit/protocols/protocol.ts';
import { pack } from '../../text/collections.ts';
import type { Context, Step } from '../flow.ts';
import { fanOut } from '../scratch.ts';
import { judgeClaims } from './judge.ts';
import type { AuditFlowOptions } from './options.ts';
import { readableSources, subject } from './subject.ts';

const FLAGS_AN_ITEM = 20;

export const searchAgain: Step<AuditFlowOptions> = {
  kind: 'single',
  name: 'search-again',
  label: 'Reading on for the flagged claims',
  async run(context) {
    const { engine, options } = context;
    if (!looksAgain(engine, options.protocol)) return lookAgain.assign(context, []);
    const { references } = await subject.read(context);
    const sources = await readableSources(context);
    const [claims, cases] = [await firstVerdicts(context), await firstCases(context)];
    const flags = await findFlagCases(engine, claims, cases, { sources, references });
    await lookAgain.assign(context, pack(flags, FLAGS_AN_ITEM));
  },
};

export const lookAgain = fanOut({
  name: 'look-again',
  label: 'Checking the flags',
  input: z.array(flagCaseSchema),
  output: z.array(z.object({ index: z.int(), claim: judgedClaimSchema, grounds: z.array(passageSchema) })),
  async work(flags, { engine }: Context<AuditFlowOptions>) {
    const claims = await judgeFlags(engine.judge, flags);
    return flags.map(({ index, passages }, at) => {
      const claim = claims[at]!;
      return { index, claim, grounds: passages.filter((passage) => isQuoted(passage, claim.evidence)) };
    });
  },
});

/** Every claim with its last verdict, in reading order. */
export async function judgedClaims(context: Context): Promise<JudgedClaim[]> {
  const claims = await firstVerdicts(context);
  for (const { index, claim } of (await lookAgain.results(context)).flat()) claims[index] = claim;
  return claims;
}

/** In the same order, each with the passages that its last verdict rests on among its own. */
export async function judgedCases(context: Context): Promise<ClaimCase[]> {
  const cases = await firstCases(context);
  for (const { index, grounds } of (await lookAgain.results(context)).flat()) {
    const { evidence, wider } = cases[index]!;
    wider.push(...grounds.filter(({ text }) => ![...evidence, ...wider].some((known) => known.text === text)));
  }
  return cases;
}

async function firstVerdicts(context: Context): Promise<JudgedClaim[]> {
  return inOrder(await judgeClaims.results(context)).map(({ claim }) => claim);
}

async function firstCases(context: Context): Promise<ClaimCase[]> {
  return inOrder(await judgeClaims.inputs(context));
}

function inOrder<Item extends { index: number }>(packs: Item[][]): Item[] {
  return packs.flat().sort((a, b) => a.index - b.index);
}
