import { z } from 'zod';
import { auditSchema, faultSchema } from '../../shared/audit/audit.ts';
import { audit } from '../../shared/index.ts';
import { isOutOfReach } from '../../shared/sources/web/record.ts';
import { defineTool } from '../tool.ts';
import { checkArguments, checkInput } from './inputs.ts';
import {
  clipped,
  costSchema,
  filesSchema,
  firstQuote,
  moreSchema,
  moreThan,
  MOST_NOTES,
  quoteSchema,
} from './outputs.ts';

const WRONG_SOURCE = 'What it cites does not say this: cite the source in `evidence`.';

const toMendSchema = z.object({
  line: z.number(),
  text: z.string(),
  fault: faultSchema.describe(
    '"unconfirmed" and "doubtful" are no faults: read the evidence before you change the claim.',
  ),
  doubtful: z.boolean().describe('The judge was not sure.'),
  reason: z.string(),
  evidence: quoteSchema.optional().describe('What a source says. For a misattributed claim, the source to cite.'),
});

export const auditTool = defineTool({
  description: 'Checks each claim of a cited report against its sources, and returns the claims to mend, worst first.',
  annotations: { destructiveHint: false, idempotentHint: true },
  input: checkInput.extend({
    task: z.string().optional().describe('The research question. With it, key facts that the report omits are listed.'),
  }),
  output: z.object({
    claims: auditSchema.shape.counts.shape.claims.describe('How many have each verdict.'),
    toMend: z.array(toMendSchema),
    more: moreSchema,
    contradictions: z.array(z.array(z.string())).describe('Pairs of its own claims that cannot both be true.'),
    moreContradictions: moreSchema,
    omitted: z.array(quoteSchema),
    lostLinks: z.array(z.string()),
    notes: z.array(z.string()),
    files: filesSchema,
    cost: costSchema,
  }),
  async run(input, root, options) {
    const { report, ...paths } = await checkArguments(input, root);
    const { task, limit } = input;
    const found = await audit(report, { ...options, ...paths, task, recall: task !== undefined });
    const { claims, review } = found;
    const contradictions = found.contradictions.filter(({ verdict }) => verdict === 'contradicts');
    return {
      claims: found.counts.claims,
      toMend: review.slice(0, limit).map((index) => {
        const { start, text, fault, doubtful, reason, evidence } = claims[index]!;
        const line = found.report.markdown.slice(0, start).split('\n').length;
        // The judge's reason is about the source that does give it.
        const why = fault === 'misattributed' ? `${WRONG_SOURCE} ${reason}` : reason;
        return { line, text: clipped(text), fault: fault!, doubtful, reason: why, evidence: firstQuote(evidence) };
      }),
      more: moreThan(limit, review),
      contradictions: contradictions
        .slice(0, limit)
        .map((pair) => pair.claims.map((index) => clipped(claims[index]!.text))),
      moreContradictions: moreThan(limit, contradictions),
      omitted: found.facts
        .filter(({ high, coverage }) => high && coverage === 'omitted')
        .slice(0, MOST_NOTES)
        .map(({ evidence }) => firstQuote([evidence])!),
      lostLinks: found.references
        .filter(isOutOfReach)
        .slice(0, limit)
        .map(({ url, title, reason }) => clipped(`${url ?? title} (${reason})`)),
      notes: found.notes.slice(0, MOST_NOTES),
      files: root.shown(found.files),
      cost: found.run,
    };
  },
});
