import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: { cli: 'cli/main.ts', index: 'shared/index.ts', cdk: 'infra/index.ts' },
  target: 'node20',
  fixedExtension: false,
  dts: { entry: ['shared/index.ts', 'infra/index.ts'] },
  // A development dependency that reaches the package's code is a mistake, not something to copy in.
  deps: { onlyBundle: [] },
  logLevel: 'warn',
});
