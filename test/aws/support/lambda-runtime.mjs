import { parentPort, workerData } from 'node:worker_threads';

const { handler } = await import(workerData);

parentPort.on('message', async ({ event, timeoutMs }) => {
  const deadline = Date.now() + timeoutMs;
  try {
    const result = await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() });
    parentPort.postMessage({ result: result ?? null });
  } catch (error) {
    console.error(error);
    parentPort.postMessage({ error: { errorType: error.name, errorMessage: error.message, trace: error.stack } });
  }
});
