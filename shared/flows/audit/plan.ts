import { claimsOf, statementsOf } from '../../audit/claims.ts';
import { linkReferences } from '../../audit/link-references.ts';
import { withoutReport } from '../../audit/own-sources.ts';
import { reportSections, sourcePages } from '../../audit/protocols/paper-pages.ts';
import { paperTasks } from '../../audit/protocols/paper.ts';
import { readMarkdown } from '../../document/read/index.ts';
import { InputError } from '../../errors.ts';
import { planExtraction } from '../../facts/extraction.ts';
import { dataTablesOf } from '../../facts/tables/data-table.ts';
import { deduplicate } from '../../sources/duplicates.ts';
import { requireReadable } from '../../sources/require-readable.ts';
import { detectLanguage } from '../../text/language.ts';
import { readWithPages } from '../fetch-steps.ts';
import type { Step } from '../flow.ts';
import { extractFacts, restateClaimsStep, restateFactsStep } from './extract.ts';
import { auditedReport } from './fetch.ts';
import type { AuditFlowOptions } from './options.ts';
import { auditBrief, auditSources, subject } from './subject.ts';

export const planAudit: Step<AuditFlowOptions> = {
  kind: 'single',
  name: 'plan-audit',
  label: 'Reading the report',
  async run(context) {
    const { options } = context;
    const isPaper = options.protocol === 'paper';
    if (isPaper) paperTasks(context.engine);

    const report = await auditedReport.read(context);
    const tree = readMarkdown(report.markdown);
    const { references, unresolved } = tree;
    const units = statementsOf(tree);
    if (claimsOf(tree).length === 0)
      throw new InputError(`${report.name} makes no claims: it has no sentences or table rows.`);

    const intake = await readWithPages(context);
    const inputs = withoutReport(intake.sources, report, units);
    const cited = linkReferences(references, inputs, 'default').filter(({ match }) => match === 'page');
    const sources = deduplicate(inputs, new Set(cited.flatMap((reference) => reference.sources)));
    // That none of a report's links works is a finding, not a fault of the input.
    if (options.strict || !sources.some(({ fetch }) => fetch)) requireReadable(sources, options);

    const task = options.task ?? intake.task ?? '';
    const recall = options.recall && task !== '';
    await auditSources.write(context, sources);
    await subject.write(context, {
      report,
      references: linkReferences(references, sources, options.protocol),
      unresolved,
      recall,
    });
    const refine = task !== '' && !!context.engine.ranker.label && (options.refine ?? intake.settings.refine ?? false);
    const extracts = !!recall && !isPaper;
    const readable = sources.filter(({ status }) => status === 'read');
    const recomputes =
      tree.isOwn && task !== '' && !isPaper && readable.some((source) => dataTablesOf(source).length > 0);
    // The writer's outline splits the task into its questions, so that each has key facts of its own.
    const outline =
      extracts || recomputes
        ? await context.engine.ranker.outline(task)
        : { title: '', language: detectLanguage(task), topics: [] };
    await auditBrief.write(context, { ...outline, task, refine, recomputes });

    await extractFacts.assign(context, extracts ? planExtraction(readable) : []);
    await restateFactsStep.assign(context, isPaper ? sourcePages(readable) : []);
    await restateClaimsStep.assign(context, isPaper ? reportSections(units) : []);
  },
};
