/** In a prompt, this keeps a source's text from posing as another part of the message. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
