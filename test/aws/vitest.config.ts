import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default defineConfig({
  test: {
    env: { ...usual.test!.env, AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    include: ['test/aws/*.emulated.ts'],
    globalSetup: ['test/aws/support/prepare.ts'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 150_000, interval: 250 } },
    maxWorkers: 2,
  },
});
