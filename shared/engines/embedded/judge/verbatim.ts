const CLOSING_MARKS = '.!。';
const OPENS_SENTENCE = /(?:^|[.!?:。]) ?$/;
const CLOSES_SENTENCE = /^(?:$|[.!](?: |$)|[。!])/;

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/["“”]/g, '').replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
}

/** The passage that has the claim as whole sentences, or -1. Part of a sentence will not do: the rest may deny it. */
export function findVerbatim(claim: string, evidence: string[]): number {
  let wanted = fold(claim);
  if (wanted && CLOSING_MARKS.includes(wanted.at(-1)!)) wanted = wanted.slice(0, -1).trimEnd();
  if (!wanted) return -1;
  return evidence.map(fold).findIndex((passage) => {
    const start = passage.indexOf(wanted);
    if (start < 0) return false;
    const [lead, rest] = [passage.slice(Math.max(0, start - 3), start), passage.slice(start + wanted.length)];
    const isMidNumber = /\d[.:]$/.test(lead);
    return OPENS_SENTENCE.test(lead) && !isMidNumber && CLOSES_SENTENCE.test(rest);
  });
}
