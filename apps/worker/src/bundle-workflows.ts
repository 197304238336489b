import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { WORKFLOW_BUNDLE_PATH } from './workflow-bundle.js';

const workflowsPath = join(import.meta.dirname, 'workflows/index.js');
const { code } = await bundleWorkflowCode({
  workflowsPath,
  // Otherwise every workflow loads these and the SDK afresh. They are shared, so no module may keep state.
  preloadModules: [workflowsPath],
  logger: new DefaultLogger('WARN'),
});
await writeFile(WORKFLOW_BUNDLE_PATH, code);
