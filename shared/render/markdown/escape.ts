import { isUrl } from '../../sources/urls.ts';

const INLINE =
  /[\\`*[\]<|]|~(?=~)|(?<=~)~|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{1,30};)|:(?=\/\/)|(?<=\bwww)\.|(?<=\w)@(?=\w)/giu;
const BLOCK_START = /^(?:[#>]|[-+=](?=[-=\s]|$))|(?<=^\d{1,9})[.)](?=\s|$)/;

/** Text that reads as itself in Markdown: no markup, link or citation comes out of it. */
export function escapeInline(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(INLINE, '\\$&');
}

/** For escaped text that may open a line. */
export function escapeLineStart(markdown: string): string {
  return markdown.replace(BLOCK_START, '\\$&');
}

/** A source's URL stays a link. Its path is text. */
export function escapeLocation(location: string): string {
  return isUrl(location) ? location.replace(/[\s<>[\]`\\]/g, encodeURIComponent) : escapeInline(location);
}
