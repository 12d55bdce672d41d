import { buildHandlers } from './build-handlers.ts';
import { packagedHandlers } from './packaged-handlers.ts';

await buildHandlers(packagedHandlers());
