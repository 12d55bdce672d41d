import { auditFlow } from '../shared/flows/audit/flow.ts';
import { stepHandler } from './runtime/step-handler.ts';

export const handler = stepHandler(auditFlow, () => ({ published: true }));
