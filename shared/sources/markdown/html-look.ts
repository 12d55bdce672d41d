// What a browser shows of a page, where its text alone would say something else.
import { equationText } from './equations.ts';
import { asShown, UNREADABLE, type Look } from './look.ts';

const TEXT_NODE = 3;
/** Typesetters draw an equation in spans or pictures, and keep its MathML beside them. */
const TYPESET = '.katex, mjx-container, .mwe-math-element, .MathJax';
const ICON = 'svg, img, i, span[class], span[role=img]';
const TICK = /(?:^|[\s_/#-])(?:check(?:mark|ed)?|tick|done|yes)(?:$|[\s_.-])/i;
const CROSS = /(?:^|[\s_/#-])(?:times|xmark|cross|close|x|unchecked|no(?![_-]))(?:$|[\s_.-])/i;
const STRIKE = /text-decoration(?:-line)?\s*:[^;]*line-through/i;
/** Where the sheet cannot be had, a class may still say what it does. */
const STRUCK_NAME =
  /strike-?(?:through|out)|(?:^|[-_])(?:striked|struck|crossed-?out)$|(?:old|was)[-_]*price$|price[-_]*(?:old|was)$/i;
const MAX_PRICE_CHARACTERS = 40;
const HIDE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** Filings and e-books make text smaller and then shift it. */
const RAISE =
  /vertical-align\s*:\s*super|^(?=.*font-size).*(?:vertical-align\s*:\s*(?:text-)?top|(?<![\w-])top\s*:\s*-)/is;
const MAX_RAISED_CHARACTERS = 8;
const SHOW = /display\s*:\s*(?!none)\w|visibility\s*:\s*visible/i;

/** Rewrites equations, form fields and icons as text, removes what is hidden, and marks what is struck or raised. */
export function showAsText(page: Document): void {
  for (const math of page.querySelectorAll('math, mml\\:math')) {
    (math.closest(TYPESET) ?? math).replaceWith(` ${equationText(math)} `);
  }
  for (const tex of page.querySelectorAll('script[type^="math/tex"]')) tex.replaceWith(tex.textContent);
  for (const field of page.querySelectorAll('input, select, textarea')) field.replaceWith(valueOf(field));
  for (const icon of page.querySelectorAll(ICON)) {
    const text = iconText(icon);
    if (text) icon.replaceWith(` ${text} `);
  }
  // Beside another digit, a lowered one would make one number of the two.
  for (const lowered of page.querySelectorAll('sub')) {
    if (/^\d/.test(lowered.textContent) && /\d$/.test(lowered.previousSibling?.textContent ?? '')) lowered.prepend('_');
    if (/\d$/.test(lowered.textContent) && /^\d/.test(lowered.nextSibling?.textContent ?? '')) lowered.after(' ');
  }
  for (const drawn of page.querySelectorAll('[aria-hidden=true]')) if (hasSpokenTwin(drawn)) drawn.remove();

  const rules = rulesOf(page);
  const styled = (style: RegExp, tags: string): Set<Element> =>
    new Set([
      ...page.querySelectorAll(tags),
      ...[...page.querySelectorAll('[style]')].filter((element) => style.test(element.getAttribute('style')!)),
      ...rules.flatMap((rule) => (rule.isPlain && style.test(rule.style) ? select(page, rule.selector) : [])),
    ]);
  // Tabs and folded answers are hidden until a click, by a rule that has an exception or that another undoes.
  const shown = new Set(
    rules.flatMap((rule) => (SHOW.test(rule.style) || rule.selector.includes(':not(') ? namesIn(rule.selector) : [])),
  );
  const pageLength = page.body.textContent.length;
  for (const element of styled(HIDE, '[hidden]')) {
    const mayShow = [`#${element.id}`, ...[...element.classList].map((name) => `.${name}`)].some((name) =>
      shown.has(name),
    );
    const isInline = HIDE.test(element.getAttribute('style') ?? '');
    // Some pages hide everything until their script has run.
    const isPage = element.querySelector('main, h1') || element.textContent.length > pageLength * 0.8;
    if (element.hasAttribute('hidden') || ((isInline || !mayShow) && !isPage)) element.remove();
  }
  for (const font of ['Symbol', 'Wingdings']) {
    const family = new RegExp(`font-family\\s*:\\s*["']?${font}\\d?["']?\\s*(?:;|$)`, 'i');
    for (const element of outermost(styled(family, `font[face=${font} i]`))) mark(element, { font });
  }
  const raised = [...styled(RAISE, 'sup, .cents, .price-cents')].filter(
    (element) =>
      element.matches('sup') ||
      (element.matches('span, font, small') && element.textContent.length <= MAX_RAISED_CHARACTERS),
  );
  for (const element of outermost(new Set(raised))) {
    if (!element.querySelector('a') && !element.closest('a[href^="#"]')) mark(element, { isRaised: true });
  }
  const namedStruck = [...page.querySelectorAll('span[class], div[class], p[class], td[class]')].filter(
    ({ classList, textContent }) =>
      [...classList].some((name) => STRUCK_NAME.test(name)) && textContent.trim().length <= MAX_PRICE_CHARACTERS,
  );
  const struck = styled(STRIKE, 'del, s, strike, .line-through, .text-decoration-line-through');
  for (const element of outermost(new Set([...struck, ...namedStruck]))) mark(element, { isStruck: true });
}

function valueOf(field: Element): string {
  if (field.nodeName === 'SELECT') return ` ${field.querySelector('option[selected]')?.textContent ?? ''} `;
  if (field.nodeName === 'TEXTAREA') return ` ${field.textContent} `;
  const type = field.getAttribute('type')?.toLowerCase() ?? 'text';
  const siblings = [field.previousSibling, field.nextSibling, field.nextElementSibling];
  const isLabelled =
    field.closest('td, li, label') ??
    siblings.some((node) => /^(?:#text|LABEL|SPAN)$/.test(node?.nodeName ?? '') && node?.textContent?.trim());
  // A box that is unseen or names nothing is a switch that opens a menu or a tab.
  if (field.hasAttribute('hidden') || (/^(?:checkbox|radio)$/.test(type) && !isLabelled)) return '';
  if (type === 'checkbox' || type === 'radio') return field.hasAttribute('checked') ? '☒ ' : '☐ ';
  return /^(?:text|number|date|email|tel|url)$/.test(type) ? ` ${field.getAttribute('value') ?? ''} ` : '';
}

/** An icon says something where it is all that a cell holds, or where it ticks or crosses an item. */
function iconText(icon: Element): string | undefined {
  const holder = icon.closest('td, li');
  if (!holder || icon.closest('a, button') || icon.querySelector('svg, img, i')) return undefined;
  const own = icon.textContent.trim();
  const isLigature = /material-(?:icons|symbols)/.test(icon.getAttribute('class') ?? '');
  if (own && !isLigature && icon.nodeName.toLowerCase() !== 'svg') return undefined;
  const attributes = (...names: string[]): string[] => names.map((name) => icon.getAttribute(name) ?? '');
  const label = [...attributes('aria-label', 'alt', 'title'), isLigature ? '' : own].find((text) => text.trim());
  const use = icon.querySelector('use');
  const address = icon.getAttribute('src') ?? use?.getAttribute('href') ?? use?.getAttribute('xlink:href') ?? '';
  const file = address.startsWith('data:') ? '' : address.split('/').at(-1);
  // Utility classes such as "gap-x-2" name no icon.
  const names = [...attributes('class', 'data-icon'), file, own, label].join(' ').replace(/\S+-x-\d\S*/g, '');
  const sign = TICK.test(names) ? '✓' : CROSS.test(names) ? '✗' : undefined;
  if (holder.nodeName === 'LI') return sign === '✗' || /^(?:not |no$|un|ex)/i.test(label ?? '') ? '☐' : undefined;
  if (holder.textContent.trim() !== own) return sign;
  return label ?? sign ?? (icon.nodeName.toLowerCase() === 'svg' ? UNREADABLE : undefined);
}

/** A shop draws a price in pieces, and writes it out beside them for screen readers. */
function hasSpokenTwin(drawn: Element): boolean {
  const digits = (element: Element | null): string | undefined => element?.textContent.replace(/\D/g, '');
  const own = digits(drawn);
  return [drawn.previousElementSibling, drawn.nextElementSibling].some(
    (twin) => own && digits(twin) === own && twin?.getAttribute('aria-hidden') !== 'true',
  );
}

/** The page's own style rules. A plain one always applies: it is in no media query. */
function rulesOf(page: Document): { selector: string; style: string; isPlain: boolean }[] {
  const within = (rules: CSSRuleList, isPlain: boolean): ReturnType<typeof rulesOf> =>
    [...rules].flatMap((rule) => {
      const { selectorText, style, cssRules } = rule as Partial<CSSStyleRule>;
      if (selectorText && style) return [{ selector: selectorText, style: style.cssText, isPlain }];
      return cssRules ? within(cssRules, false) : [];
    });
  return [...page.querySelectorAll('style')].flatMap((element) => {
    try {
      return within(element.sheet!.cssRules, !/print|\(/.test(element.getAttribute('media') ?? ''));
    } catch {
      // A style sheet that the parser refuses costs the page its styles, not its text.
      return [];
    }
  });
}

function namesIn(selector: string): string[] {
  return (selector.match(/[.#](?:[\w-]|\\.)+/g) ?? []).map((name) => name.replaceAll('\\', ''));
}

function select(page: Document, selector: string): Element[] {
  try {
    return [...page.querySelectorAll(selector)];
  } catch {
    // Such as "::before", which selects no element.
    return [];
  }
}

function outermost(elements: Set<Element>): Element[] {
  const isInside = (parent: Element | null): boolean =>
    !!parent && (elements.has(parent) || isInside(parent.parentElement));
  return [...elements].filter((element) => !isInside(element.parentElement));
}

function mark(node: Node, look: Look): void {
  if (node.nodeType === TEXT_NODE) node.textContent = asShown(node.textContent!.replace(/\s+/g, ' '), look);
  else for (const child of node.childNodes) mark(child, look);
}
