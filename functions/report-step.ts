import { reportFlow } from '../shared/flows/report/flow.ts';
import { stepHandler } from './runtime/step-handler.ts';

export const handler = stepHandler(reportFlow, ({ published, edition }) => ({ published, edition }));
