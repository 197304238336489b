import { afterEach, beforeAll, expect } from '@jest/globals';
import { useSharedCasino } from '../support/casino.js';
import { waitUntil } from '../support/wait.js';

const INSTALL_TIMEOUT_MS = 600_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Opens pages of `casino` in Chromium. A test fails if a page throws, or breaks the Content-Security-Policy. */
export function useBrowser(casino = useSharedCasino({ env: { CROUPIER_GUEST_CHIPS: '980' } })) {
  let browser;
  const pageErrors = [];

  beforeAll(async () => {
    browser = await (await globalThis.importUnsandboxed('./chromium.js')).getBrowser();
  }, INSTALL_TIMEOUT_MS);
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(pageErrors.splice(0)).toEqual([]);
  });

  async function openPage(path, options = {}) {
    const context = await browser.newContext({ baseURL: casino.api.url, reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(60_000);
    await context.addInitScript(`addEventListener('securitypolicyviolation', (event) => {
      throw new Error('Blocked by ' + event.violatedDirective + ': ' + event.blockedURI);
    })`);
    const page = await context.newPage();
    page.on('pageerror', (error) => pageErrors.push(error.message));
    await page.goto(path);
    return page;
  }

  /** A guest who has had the day's free chips, and so holds 1,000 on whatever page. */
  async function signIn(path, { name = 'Ada', ...options } = {}) {
    const page = await openPage(path, options);
    await page.getByLabel('Your name').fill(name);
    await clickButton(page, 'Play as a guest');
    await page.getByTestId('balance').waitFor();
    await requestAsPlayer(page, 'mutation { enterRoom(input: { requestId: "first" }) { __typename } }');
    await waitForBalance(page, 1_000);
    return page;
  }

  return { casino, openPage, signIn };
}

export const getButton = (page, name) => page.getByRole('button', { name, exact: true });
export const clickButton = (page, name) => getButton(page, name).click();
export const clickLink = (page, name) => page.getByRole('link', { name }).first().click();
export const expectText = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const expectVerdict = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

/** A room's part of the lobby, chosen from the list if there are too many rooms to show them all. */
export async function selectRoom(page, room) {
  await page.locator('.room').first().waitFor();
  for (const chooser of await page.getByLabel('Go to one of').all()) await chooser.selectOption(room);
  return page.getByRole('region', { name: room });
}

export const readBalance = async (page) =>
  Number((await page.getByTestId('balance').textContent()).replaceAll(',', ''));
export const waitForBalance = (page, chips) => waitUntil(async () => (await readBalance(page)) === chips);

/** Sends `query` to the API as the page's player. */
export async function requestAsPlayer(page, query) {
  const response = await page.request.post('/graphql', {
    data: { query },
  });
  return Object.values((await response.json()).data)[0];
}

/** The player's bets, oldest first, once there are that many and none is open. */
export const waitForSettledBets = (page, count) =>
  waitUntil(async () => {
    const { items } = await requestAsPlayer(
      page,
      '{ bets(first: 100) { items { id selection stake status returned receipt } } }',
    );
    return items.length >= count && items.every(({ status }) => status !== 'OPEN') && items.reverse();
  });

export const calculateBalance = (bets) => bets.reduce((chips, { stake, returned }) => chips - stake + returned, 1_000);

/** Records the displayed balance whenever the page changes during an animation. Returns the function that collects them. */
export async function watchBalance(page, animatedSelector) {
  await page.evaluate(`window.balances = []; new MutationObserver(() => {
    if (document.querySelector('${animatedSelector}')) balances.push(document.querySelector('[data-testid=balance]').textContent);
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true })`);
  return async () => (await page.evaluate('balances.splice(0)')).map((text) => Number(text.replace(',', '')));
}
