import { TestEnvironment } from 'jest-environment-node';

/**
 * Jest evaluates every import again for each test file. `importUnsandboxed` loads a module of this directory once per
 * worker instead, against the built code, so that its state and its processes outlive the file.
 */
export default class EndToEndEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.importUnsandboxed = (specifier) => import(specifier);
  }
}
