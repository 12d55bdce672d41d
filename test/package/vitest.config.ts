import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default defineConfig({
  test: { ...usual.test, include: ['test/package/*.package.ts'], testTimeout: 600_000, hookTimeout: 1_200_000 },
});
