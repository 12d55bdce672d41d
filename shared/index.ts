export {
  audit,
  listReferences,
  poolAudits,
  type AuditOptions,
  type AuditOutcome,
  type PooledAudits,
  type ReferenceList,
  type ReportInput,
} from './api/audit.ts';
export { calibrate, type CalibrateOptions, type Calibration } from './api/calibrate.ts';
export { deleteReport, type Deletion } from './api/delete-report.ts';
export { listEditions, readEdition, type Edition } from './api/editions.ts';
export { estimate, type Estimate } from './api/estimate.ts';
export type { RunOptions } from './api/local-run.ts';
export { update, write, type WriteOptions, type WriteResult } from './api/report.ts';
export { listSources, type SourceList } from './api/sources.ts';
export type { Audit, AuditedClaim, Metrics } from './audit/audit.ts';
export type { EngineSettings, Price } from './engines/engine-settings.ts';
export { InputError, RunStoppedError, TransientError } from './errors.ts';
export type { RunRecord } from './flows/report/run-record.ts';
export type { Progress } from './flows/run-locally.ts';
export type { MemoryBundle } from './sources/open-bundle.ts';
export type { Settings } from './sources/settings.ts';
export type { Source } from './sources/source.ts';
