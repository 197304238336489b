import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { lock } from 'proper-lockfile';
import which from 'which';
import { acquireResource } from './worker-resources.js';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

function findChromium() {
  const onPath = EXECUTABLE_NAMES.map((name) => which.sync(name, { nothrow: true }));
  return [process.env.TEST_CHROMIUM, ...onPath, MAC_CHROME, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

/** Installs Debian's package when running as root on Debian, and otherwise Playwright's build. */
async function installChromium() {
  const run = execa({ stdout: 'inherit', stderr: 'inherit', env: { DEBIAN_FRONTEND: 'noninteractive' } });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    await run`apt-get update -qq`;
    await run`apt-get install -y -qq --no-install-recommends chromium fonts-liberation`;
  } else {
    await run`${process.execPath} node_modules/playwright-core/cli.js install --no-shell chromium`;
  }
  return findChromium();
}

async function launchChromium() {
  // Only one Jest worker may run the installer.
  const unlock = await lock(process.env.TEST_DIRECTORY, {
    retries: { forever: true, maxTimeout: 1_000 },
    stale: 600_000,
  });
  const executablePath = await Promise.try(() => findChromium() ?? installChromium()).finally(unlock);
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu'],
    // Users' browsers have the back/forward cache.
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });
  return { browser, stop: () => browser.close() };
}

/** The Chromium of this Jest worker, launched on first use. */
export const getBrowser = async () => (await acquireResource('chromium', launchChromium)).browser;
