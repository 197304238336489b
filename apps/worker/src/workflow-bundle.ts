import { join } from 'node:path';

/** Written at build time, so that starting a worker does not wait for a bundler. */
export const WORKFLOW_BUNDLE_PATH = join(import.meta.dirname, '../../../workflow-bundle.js');
