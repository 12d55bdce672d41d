import { InvalidArgumentError, Option, type Command } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0, in digits alone.');
  return Number(text);
}

export function amount(text: string): number {
  if (!/^(?:\d+(?:\.\d*)?|\.\d+)$/.test(text)) throw new InvalidArgumentError('It must be a number such as 2 or 0.5.');
  return Number(text);
}

export function addJsonFlag(command: Command): Command {
  return command.option('--json', 'print the result as JSON, alone on standard output');
}

export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  factline ${example}`).join('\n')}`);
}

export function protocolOption(): Option {
  const description = 'paper follows the ClaimProbe paper exactly, and needs --model';
  return new Option('--protocol <name>', description).choices(['default', 'paper']);
}
