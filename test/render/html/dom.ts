import { parseHTML } from 'linkedom';

export function parsePage(html) {
  const { document } = parseHTML(html);
  const all = (selector) => [...document.querySelectorAll(selector)];
  return { all, texts: (selector) => all(selector).map((element) => element.textContent) };
}
