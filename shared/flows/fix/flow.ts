import { auditFlow } from '../audit/flow.ts';
import type { AuditResult } from '../audit/publish.ts';
import type { Flow } from '../flow.ts';
import { type FixFlowOptions, fixOptionsSchema } from './options.ts';
import { publishFixes } from './publish.ts';
import { findDependents, planFixes, repairClaims, repairDependents } from './repair.ts';

/** The audit reads and checks. Then come repair and splice. */
export const fixFlow: Flow<FixFlowOptions, AuditResult> = {
  name: 'fix',
  options: fixOptionsSchema,
  steps: [...auditFlow.steps, planFixes, repairClaims, findDependents, repairDependents, publishFixes],
  result: (context) => auditFlow.result(context),
};
