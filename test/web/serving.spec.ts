import { expect, it } from '@jest/globals';
import { clickLink, PHONE, expectText, useBrowser } from './browser.fixture.js';

const { casino, openPage, signIn } = useBrowser();

const get = (path, headers = {}) => fetch(casino.api.url + path, { headers });

it('sends pages fresh under a strict policy, and their files compressed and immutable', async () => {
  const page = await get('/play/main/slots', { accept: 'text/html' });
  expect(page.headers.get('cache-control')).toBe('no-cache');
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'self'; style-src 'self';/,
  );
  const [script] = /\/assets\/[^"]+\.js/.exec(await page.text());
  for (const encoding of ['br', 'gzip']) {
    const { headers } = await get(script, { 'accept-encoding': encoding });
    expect(headers.get('content-encoding')).toBe(encoding);
    expect(headers.get('cache-control')).toContain('immutable');
    expect(headers.get('content-type')).toContain('javascript');
  }
  expect((await get('/verify')).headers.get('content-security-policy')).toContain("connect-src 'none'");
});

it.each(['/assets/gone.js', '/assets/..%2f..%2f.built-from', '/no-such-thing'])('has no %s', async (path) => {
  expect((await get(path)).status).toBe(404);
});

it('loads the lobby with under 150 kB of script, and none of the engines', async () => {
  const page = await openPage('/');
  await expectText(page, 'Your own wheel');
  const files = await page.evaluate(`performance.getEntriesByType('resource').map((entry) => entry.toJSON())`);
  const scripts = files.filter(({ name }) => name.endsWith('.js'));
  const bytes = scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(150_000);
  for (const { name } of scripts) expect(await (await fetch(name)).text()).not.toContain('ZodError');
});

it('shows a name as text', async () => {
  const page = await signIn('/', { name: '<img src=x onerror=a()>' });
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe('Welcome, <img src=x onerror=a()>');
});

it('fits every page of the navigation and every game on a phone', async () => {
  const page = await signIn('/', { ...PHONE, name: 'W'.repeat(32) });
  await expectText(page, 'Main floor');
  const paths = await page.locator('nav a, .game-card').evaluateAll((links) => links.map((link) => link.pathname));
  expect(paths).toContain('/play/main/roulette');
  for (const path of paths) {
    await page.goto(path);
    await page.locator('h1').waitFor();
    expect([path, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([path, PHONE.viewport.width]);
  }
});

it('says when a page or a game does not exist', async () => {
  const page = await signIn('/play/nowhere/slots');
  await expectText(page, 'This game is not on here');
  await page.goto('/nowhere');
  await expectText(page, 'No such page');
  await clickLink(page, 'Lobby');
  await expectText(page, 'Main floor');
});
