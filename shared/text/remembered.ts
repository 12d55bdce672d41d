const MOST = { texts: 20_000, characters: 1000 };

/** A pure function of a text that keeps its results for sentences, which are compared in many pairs. Callers must not change them. */
export function remembered<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > MOST.characters) return read(text);
    if (!results.has(text)) {
      if (results.size >= MOST.texts) results.clear();
      results.set(text, read(text));
    }
    return results.get(text) as Result;
  };
}
