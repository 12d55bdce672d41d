/** HTML that is safe to emit. Any other value that reaches a page is text, and is escaped. */
export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];
type Attributes = Record<string, string | number | boolean | undefined>;

const VOID_TAGS = new Set(['br', 'hr', 'meta', 'link']);

function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function serialise(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(serialise).join('');
  return content || content === 0 ? escape(String(content)) : '';
}

function isAttributes(value: Attributes | Content): value is Attributes {
  return typeof value === 'object' && value?.constructor === Object;
}

/** Builds an element, as in `h('a.cite', { href }, 'text')`. Tags and attribute names are always literals of ours. */
export function h(selector: string, first?: Attributes | Content, ...rest: Content[]): Markup {
  const [tag = '', ...classes] = selector.split('.');
  const [given, children] = isAttributes(first) ? [first, rest] : [{}, [first, ...rest]];
  const attributes = Object.entries<Attributes[string]>({ class: classes.join(' ') || undefined, ...given })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escape(String(value))}"`));
  const opening = `<${tag}${attributes.join('')}>`;
  return new Markup(VOID_TAGS.has(tag) ? opening : `${opening}${serialise(children)}</${tag}>`);
}

export function joined(items: Content[], separator: Content): Content[] {
  return items.filter(Boolean).map((item, index) => [index > 0 && separator, item]);
}
