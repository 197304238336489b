import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { findFreePort } from '#operations/local-servers';
import { createLosingSlotsRules } from '../support/community.js';
import { createDiscordUser, FakeDiscord } from '../support/discord.js';
import {
  requestAsPlayer,
  waitForBalance,
  getButton,
  clickLink,
  clickButton,
  selectRoom,
  expectText,
  useBrowser,
} from './browser.fixture.js';

/** Its consent page redirects at once: as `user`, or with access_denied if that is undefined. */
class ConsentingDiscord extends FakeDiscord {
  handle(request) {
    if (request.url.pathname !== '/oauth2/authorize') return super.handle(request);
    return request.send(302, {}, { location: this.consent(request.url, this.user).href });
  }
}

const { casino, openPage, signIn } = useBrowser();

const discord = new ConsentingDiscord();
let site;
beforeAll(async () => {
  await discord.start();
  const port = String(await findFreePort());
  site = await casino.startApi({
    ...discord.settings(`http://127.0.0.1:${port}`),
    CROUPIER_PORT: port,
    CROUPIER_GUESTS: 'false',
  });
});
afterAll(() => Promise.all([discord.stop(), site.kill()]));

it('keeps a guest signed in by a cookie that scripts cannot read, until they sign out', async () => {
  const page = await signIn('/');
  await page.reload();
  await waitForBalance(page, 1_000);
  expect(await page.evaluate('[document.cookie, localStorage.length]')).toEqual(['', 0]);
  await clickButton(page, 'Sign out');
  await clickButton(page, 'Yes, sign out');
  await getButton(page, 'Play as a guest').waitFor();
});

it('asks for a sign-in when the login ends elsewhere', async () => {
  const page = await signIn('/play/express/coin');
  await clickButton(page, 'Heads');
  await expectText(page, 'staked 10');
  await requestAsPlayer(page, 'mutation { logOut }');
  await expectText(page, 'Sign in to play');
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
});

it('comes back from Discord to the same page, or with the reason why not', async () => {
  discord.user = undefined;
  const page = await openPage(`${site.url}/limits`);
  await clickLink(page, 'Sign in with Discord');
  await expectText(page, 'You did not let Discord sign you in');
  expect(await getButton(page, 'Play as a guest').count()).toBe(0);
  discord.user = createDiscordUser();
  await clickLink(page, 'Sign in with Discord');
  await expectText(page, 'Daily loss limit');
  await expectText(page, 'Dora');
});

it("gives a member a room's free chips, and Mister Green's when those are lost", async () => {
  discord.user = createDiscordUser();
  const room = await casino.createRoom({ slots: createLosingSlotsRules() }, { misterGreen: { chips: 7 } });
  const page = await openPage(site.url);
  await clickLink(page, 'Sign in with Discord');
  const lobby = await selectRoom(page, room);
  await lobby.getByRole('button', { name: 'Collect 20 free chips' }).click();
  await expectText(page, 'On the house: +20 chips');
  await expectText(page, 'Free chips again from');
  await lobby.getByRole('link', { name: 'Slots' }).click();
  await page.getByLabel('Stake 1–20').fill('20');
  await clickButton(page, 'Spin');
  await expectText(page, 'A gift from Mister Green: +7 chips');
  await waitForBalance(page, 7);
});
