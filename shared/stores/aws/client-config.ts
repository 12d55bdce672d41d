/** Left alone, the SDK tries three times and waits for ever on a silent socket. */
export const CLIENT_CONFIG = {
  maxAttempts: 8,
  requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
};
