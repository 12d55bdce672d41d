import { join } from 'node:path';

/** Where the build leaves the handlers. This file is one folder below the package's top, as source and as built. */
export function packagedHandlers(): string {
  return join(import.meta.dirname, '..', 'dist', 'functions');
}
