import { blocksOf, type Findings } from './findings.ts';

const SOURCE = /^--- SOURCE \d+: ([^\n]{0,1000}) ---\nURL: (\S+)/gm;
/** Where rules divide the sources, a header that follows none is part of some page's text. */
const SOURCE_AFTER_RULE = new RegExp(
  String.raw`^(?=--- SOURCE)(?<=(?:-{80}|results:|Name: \w{1,40}|(?<![^]))\s{0,20})${SOURCE.source}`,
  'gm',
);
const MESSAGE_BANNER = /^={20,40} (\w+) Message ={20,40}$/gm;
const END_OF_SOURCE = `\n${'-'.repeat(80)}`;

/** Search results as its tools print them, alone or among a conversation's printed messages. */
export function openDeepResearch(text: string): Findings | undefined {
  const messages = blocksOf(text, MESSAGE_BANNER);
  const outputs =
    messages.length > 0 ? messages.filter(({ head }) => head[1] === 'Tool').map(({ body }) => body) : [text];
  const pages = outputs
    .flatMap((output) => blocksOf(output, output.includes(END_OF_SOURCE) ? SOURCE_AFTER_RULE : SOURCE))
    .map(({ head, body }) => ({ title: head[1], location: head[2], text: contentOf(body) }));
  if (pages.length === 0) return undefined;
  return { pages, task: messages.find(({ head }) => head[1] === 'Human')?.body };
}

/** The page where the log has it, or else the search tool's digest, which is all that the agent itself saw. */
function contentOf(body: string): string {
  const end = body.lastIndexOf(END_OF_SOURCE);
  const [summary = '', ...full] = body.slice(0, end < 0 ? undefined : end).split(/^FULL CONTENT:/m);
  const page = full.join('').trim();
  if (page && page !== 'None') return page;
  return summary
    .replace(/^SUMMARY:/m, '')
    .replace(/<\/?(?:summary|key_excerpts)>/g, '')
    .trim();
}
