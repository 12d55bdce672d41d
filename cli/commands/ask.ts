import type { Command } from 'commander';
import type { AskResult } from '../../shared/api/ask.ts';
import type { AnswerCitation } from '../../shared/ask/answer.ts';
import { plainText } from '../../shared/text/plain-text.ts';
import { addEngineFlags, engineSettings, type EngineFlags } from '../engine-flags.ts';
import { addExamples, addJsonFlag, wholeNumber } from '../flags.ts';
import { printResult, singleLine } from '../terminal.ts';
import { watched } from '../watched.ts';
import { counted, describeUsage } from '../wording.ts';

const CLOSEST = 'These passages come closest, and may not answer the question.';

interface AskFlags extends EngineFlags {
  edition?: number;
  offline?: boolean;
  json?: boolean;
}

function describeCitation({ source, part, setting, quote, row, standing }: AnswerCitation, index: number): string {
  const name = part ? `${source}, ${part}` : source;
  const place = [standing ? `${name} (${standing})` : name, ...setting].join(' › ');
  return `[${index + 1}] ${singleLine(place)}\n    ${singleLine(row ?? `“${plainText(quote)}”`)}`;
}

function describe({ status, answer, citations, leftOut, run }: AskResult): string {
  const why = leftOut > 0 ? 'No answer passed the checks.' : 'Add --model for a written answer.';
  const isPatched = status === 'answered' && leftOut > 0;
  const parts = [
    status === 'passages' ? `${citations.length > 0 ? CLOSEST : answer} ${why}` : answer,
    ...citations.map(describeCitation),
    isPatched && `${counted(leftOut, 'sentence')} failed the checks, and gave way to the sources' own words.`,
    run.calls > 0 && `Cost: ${describeUsage(run)}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

async function run(folder: string, question: string, flags: AskFlags): Promise<void> {
  const { ask } = await import('../../shared/api/ask.ts');
  const options = { ...engineSettings(flags), edition: flags.edition, offline: flags.offline };
  printResult(await watched((watching) => ask(folder, question, { ...options, ...watching })), flags, describe);
}

export function register(program: Command): void {
  const command = program
    .command('ask')
    .description("answer a follow-up question from a report's sources, with quotes")
    .argument('<dir>', "the report's folder")
    .argument('<question>', 'in quotation marks')
    .option('--edition <n>', "use this edition's sources (default: the latest)", wholeNumber)
    .option('--offline', "make no request but to the model's server");
  addExamples(addEngineFlags(addJsonFlag(command)).action(run), [
    'ask ./report "How loud is the outdoor unit?"',
    'ask ./report "Which option costs least to run?" --model gpt-6.1-terra',
  ]);
}
