import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';

const { handler } = await import(workerData);

for await (const [{ event, timeoutMs }] of on(parentPort, 'message')) {
  const deadline = Date.now() + timeoutMs;
  try {
    const result = await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() });
    parentPort.postMessage({ result: result ?? null });
  } catch (error) {
    console.error(error);
    parentPort.postMessage({ error: { errorType: error.name, errorMessage: error.message, trace: error.stack } });
  }
}
