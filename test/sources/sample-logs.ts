import fc from 'fast-check';

export const TASK = 'How many quays has Elm Bay?';
export const PAGE = { url: 'https://port.example/quays', title: 'Quays', content: 'Elm Bay has two quays.' };
const { url, title, content } = PAGE;

const json = (value: unknown) => JSON.stringify(value);
const banner = (role: string) => `${'='.repeat(32)} ${role} Message ${'='.repeat(33)}\n`;
const printed = (body: string) =>
  `Search results: \n\n\n--- SOURCE 1: ${title} ---\nURL: ${url}\n\n${body}\n\n${'-'.repeat(80)}\n`;
const event = (kind: string, data: unknown) => `event: ${kind}\ndata: ${json(data)}\n\n`;
const log = (name: string, text: string, hasText: boolean, hasTask: boolean) => ({
  name,
  content: text,
  hasText,
  hasTask,
});

/** Each host's record of one visit to one page. */
export const LOGS = [
  log('tavily.json', json({ query: TASK, answer: 'Nine.', results: [{ ...PAGE, raw_content: null }] }), true, true),
  log('exa.json', json({ results: [{ url, title, text: content, publishedDate: '2025-01-02' }] }), true, false),
  log(
    'firecrawl.json',
    json({ success: true, data: { markdown: content, metadata: { title, sourceURL: url, statusCode: 200 } } }),
    true,
    false,
  ),
  log(
    'url_to_info.json',
    json({ url_to_unified_index: { [url]: 1 }, url_to_info: { [url]: { url, title, snippets: [content] } } }),
    true,
    false,
  ),
  log(
    'conversation_log.json',
    json([{ dlg_turns: [{ agent_utterance: 'Nine.', search_results: [{ url, snippets: [content] }] }] }]),
    true,
    false,
  ),
  log('gpt-researcher.txt', `Source: ${url}\nTitle: ${title}\n\u001b[32mContent: ${content}\u001b[0m\n`, true, false),
  log(
    'odr-messages.txt',
    `${banner('Human')}\n${TASK}\n${banner('Tool')}Name: search\n\n${printed(`SUMMARY:\nElm\n\nFULL CONTENT:\n${content}`)}${banner('Ai')}\nNine.`,
    true,
    true,
  ),
  log(
    'odr-state.json',
    json({
      messages: [{ type: 'human', content: TASK }],
      raw_notes: [`I will search.\n${printed(`SUMMARY:\n<summary>\n${content}\n</summary>`)}Nine.`],
      final_report: 'Nine.',
    }),
    true,
    true,
  ),
  log(
    'aiq-1.json',
    json([{ topic: TASK, citation_section: `**Source** 1\n\n**Answer:**\n${content}\n\nCITATION:\n${url}\n\n---` }]),
    true,
    true,
  ),
  log(
    'aiq.txt',
    `<Document href="${url}">\n<title>\n${title}\n</title>\n${content}\n</Document>\n\n---\n`,
    true,
    false,
  ),
  log(
    'deerflow.txt',
    event('message_chunk', { role: 'user', content: TASK }) +
      event('tool_call_result', { content: json([PAGE]) }) +
      event('message_chunk', { role: 'assistant', content: 'Nine.' }),
    true,
    true,
  ),
  log(
    'edr-trajectory.json',
    json({
      trajectory: {
        query: TASK,
        iterations: [{ running_summary: 'Nine.', tool_calls: [{ result: { sources: [{ url, title }] } }, {}] }],
      },
    }),
    false,
    true,
  ),
  log('edr-result.json', json({ prompt: TASK, article: `Nine [1].\n\n1. ${title}: ${url}` }), false, true),
  log(
    'response.json',
    json({
      object: 'response',
      output: [{ type: 'message', content: [{ text: 'Nine.', annotations: [{ type: 'url_citation', url, title }] }] }],
    }),
    false,
    false,
  ),
];

const JSON_VALUE = /"(?:[^"\\]|\\.)*"(?=[,}\]])|\[[^[\]]*\]|\{[^{}]*\}/g;
const insertion = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...LOGS.map((sample) => sample.content)));

/** A sample with a range overwritten, or with one of its JSON values swapped for any other. */
export const mangledLogs = fc
  .tuple(fc.constantFrom(...LOGS), fc.nat(), fc.nat(40), insertion, fc.option(fc.json(), { freq: 2 }))
  .map(([{ name, content: text }, position, length, inserted, value]) => {
    const values = [...text.matchAll(JSON_VALUE)];
    const swapped = value === null ? undefined : values[position % values.length];
    const start = swapped?.index ?? position % text.length;
    return {
      name,
      content:
        text.slice(0, start) + (swapped ? value : inserted) + text.slice(start + (swapped?.[0].length ?? length)),
    };
  });
