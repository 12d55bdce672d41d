import type { Heading, Node, RootContent } from 'mdast';
import { plainText } from '../../text/plain-text.ts';

export function sourceOf(node: Node, markdown: string): string {
  return markdown.slice(node.position!.start.offset, node.position!.end.offset);
}

export function isHeading(node: RootContent | undefined, depth: Heading['depth']): boolean {
  return node?.type === 'heading' && node.depth === depth;
}

export function headingText(heading: string): string {
  return plainText(heading.split('\n', 1)[0]!);
}

export async function parse(markdown: string): Promise<RootContent[]> {
  const [{ fromMarkdown }, { gfm }, { gfmFromMarkdown }] = await Promise.all([
    import('mdast-util-from-markdown'),
    import('micromark-extension-gfm'),
    import('mdast-util-gfm'),
  ]);
  return fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }).children;
}
