import { expect, it } from '@jest/globals';
import { expectText, useBrowser } from './browser.fixture.js';

const { casino, openPage } = useBrowser();

it('runs a query and a subscription with no request to another origin', async () => {
  const { url } = await casino.startApi({ CROUPIER_GRAPHIQL: 'true' });
  const page = await openPage('about:blank');
  const otherOrigins = [];
  await page.context().route(
    ({ origin }) => origin !== url,
    (route) => {
      otherOrigins.push(route.request().url());
      return route.abort();
    },
  );
  const runOperation = () =>
    page
      .getByRole('button', { name: /^(Execute|Run)/ })
      .first()
      .click();
  await page.goto(`${url}/graphiql`);
  await expectText(page, 'games');
  await runOperation();
  await expectText(page, '"express"');

  await page.evaluate('localStorage.clear()');
  await page.goto(`${url}/graphiql?query=${encodeURIComponent('subscription { rouletteEvents(room: "x") { at } }')}`);
  await expectText(page, 'rouletteEvents');
  await runOperation();
  await expectText(page, 'NOT_FOUND');
  expect(otherOrigins).toEqual([]);
});
