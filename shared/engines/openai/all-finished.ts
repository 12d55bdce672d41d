/** Like `Promise.all`, but a failure waits for the other calls, so that what they paid for reaches the cache. */
export async function allFinished<T>(calls: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}
