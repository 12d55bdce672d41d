const OPENING =
  /^(?:\p{L}+, )?(?:it|its|they|their|he|she|his|her|this|these|that|those|such|both)\b|^[其它他她该这此]/iu;

/** Whether a sentence leans on the one before it. */
export function refersBack(sentence: string): boolean {
  return OPENING.test(sentence);
}
