const ASCII_LETTER = 0.21;
const DIGIT_OR_SYMBOL = 0.55;
const OTHER_ALPHABET = 0.35;
const IDEOGRAPH = 0.85;

/** About how many tokens a current tokenizer makes of the text. */
export function estimateTokens(text: string): number {
  let total = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x2e80) total += IDEOGRAPH;
    else if (code >= 0x80) total += OTHER_ALPHABET;
    else total += code === 0x20 || (code >= 0x41 && code <= 0x7a) ? ASCII_LETTER : DIGIT_OR_SYMBOL;
  }
  return Math.ceil(total);
}
