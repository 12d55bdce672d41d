import type { AuditTasks } from '../engines/audit-tasks.ts';

/** The vector of each distinct text, or undefined if the engine has no embeddings. */
export async function embedAll(
  engine: Pick<AuditTasks, 'embed'>,
  texts: string[],
): Promise<Map<string, Float32Array> | undefined> {
  const distinct = [...new Set(texts)];
  const vectors = distinct.length > 0 ? await engine.embed(distinct) : [];
  return vectors && new Map(distinct.map((text, index) => [text, vectors[index]!]));
}

/** Of two unit vectors. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}
