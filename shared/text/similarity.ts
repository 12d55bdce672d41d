export function jaccard(a: Set<string>, b: Set<string>): number {
  const shared = countShared(a, b);
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

/** The share of `part` that `whole` holds; 0 for an empty part. */
export function containment(part: Set<string>, whole: Set<string>): number {
  return part.size === 0 ? 0 : countShared(part, whole) / part.size;
}

function countShared(a: Set<string>, b: Set<string>): number {
  if (a.size > b.size) return countShared(b, a);
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared;
}
