// Only what a Markdown parser would act on is escaped, because quotes are cut from this text and people read them.

const INLINE_MARKUP =
  /\\(?=[!-/:-@[-`{-~]|$)|[`|]|(?<=\S)\*|\*(?=\S)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|(?<=\S)~(?!\d)|<(?=[a-z/!?])|(?<=\])\(|\[(?=\^)|&(?=#?\w{1,32};)/gimu;
const BLOCK_MARKUP = /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=](?=[-= ]*$)|\[(?=[^\]\n]{1,200}\]:))/gm;
const BULLET = /^[•◦▪■□●○‣⁃·➢►✓\uf0a7\uf0b7\uf0d8\uf0fc][ \t]*/gm;

export function escapeInline(text: string): string {
  return text.replace(INLINE_MARKUP, '\\$&');
}

export function escapeText(text: string): string {
  return escapeInline(text).replace(BLOCK_MARKUP, '\\$&');
}

export function collapseSpaces(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export function heading(level: number, text: string): string {
  return `${'#'.repeat(Math.min(level, 6))} ${escapeInline(collapseSpaces(text))}`;
}

/** People type bullets as characters, and a PDF has no other kind. */
export function withListMarkers(markdown: string): string {
  return markdown.replace(BULLET, '- ');
}

/** Left inline, raised digits would change a number: 10⁶ to 106, or "in 2021" and its note 4 to 20214. */
export function raisedText(before: string, raised: string): string {
  if (!/^[-−]?\d[\d,– -]*$|^[-−]$/.test(raised) || /\^[-−]$/.test(before.slice(-2))) return raised;
  return /(?:(?<![\d.,])(?:10|2)|\b[kcm]?m|\bft)$/.test(before.slice(-8)) || /^[-−]/.test(raised)
    ? `^${raised}`
    : `[${raised}]`;
}
