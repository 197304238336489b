import { z } from 'zod';
import { loadCashierTerms, unbelievaBoatSettings } from '#domain/cashier';
import { loadSettings } from '#platform/config';
import { runCheck, fail, type CheckResult, ok, skip, TIMEOUT_MS, warn } from './check-result.js';

const ECONOMY_PERMISSION = 1;
const responseSchema = z.object({ permissions: z.number() });

export function checkUnbelievaBoat(): Promise<CheckResult> {
  return runCheck('UnbelievaBoat', "Check the cashier's settings.", async () => {
    const guild = loadCashierTerms()?.guildId;
    if (!guild) return skip('The cashier is off.');
    const { CROUPIER_UNBELIEVABOAT_URL: base, CROUPIER_UNBELIEVABOAT_TOKEN: token } =
      loadSettings(unbelievaBoatSettings);
    const response = await fetch(`${base.replace(/\/+$/, '')}/applications/@me/guilds/${guild}`, {
      headers: { authorization: token },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { status } = response;
    const permissions = responseSchema.safeParse(await response.json().catch(() => undefined)).data?.permissions;
    if (status === 401) return fail('UnbelievaBoat does not accept CROUPIER_UNBELIEVABOAT_TOKEN.');
    if (permissions === undefined && status !== 403 && status !== 404) {
      return warn(`UnbelievaBoat gave no clear answer (${status}). Try again shortly.`);
    }
    return (permissions ?? 0) & ECONOMY_PERMISSION
      ? ok(`The token may change balances in guild ${guild}.`)
      : fail(`Authorise the application for guild ${guild}, with the economy permission.`);
  });
}
