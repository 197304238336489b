import { Refusal } from '#core/common';
import { type Database, type Queryable, sql } from '#platform/database';
import { type AuditContext, recordOperatorAction } from '#domain/players';
import type { CashierTerms } from './terms.js';

/** The stored terms, with what they make the existing chips worth. Totals are decimal text, exact at any size. */
export interface TermsReport extends Pick<CashierTerms, 'guildId' | 'rateCash' | 'rateChips'> {
  readonly isConfirmed: boolean;
  readonly outstandingChips: string;
  readonly outstandingCash: string;
}

// Guests cannot withdraw or share a pot with those who can. An integration's players can lose chips to them.
const OUTSTANDING_CHIPS = `
  SELECT coalesce(sum(available + reserved), 0) AS chips FROM wallets JOIN players ON id = player_id WHERE kind <> 'GUEST'`;

const upsertTerms = sql<never, [guildId: string, rateCash: number, rateChips: number, isConfirmed: boolean]>(`
  INSERT INTO cashier_terms AS stored (guild_id, rate_cash, rate_chips, is_confirmed) VALUES ($1, $2::int, $3::int, $4)
  ON CONFLICT (singleton) DO UPDATE SET guild_id = $1, rate_cash = $2, rate_chips = $3, is_confirmed = $4 OR (
    stored.is_confirmed AND stored.guild_id = $1 AND stored.rate_chips::bigint * $2 <= stored.rate_cash::bigint * $3)`);
const deleteTerms = sql('DELETE FROM cashier_terms WHERE singleton');
const selectHasNoChips = sql(`SELECT FROM (${OUTSTANDING_CHIPS}) AS outstanding WHERE chips = 0`);
const selectReport = sql<TermsReport>(`
  SELECT guild_id, rate_cash, rate_chips, is_confirmed, chips::text AS outstanding_chips,
    div(chips * rate_cash, rate_chips)::text AS outstanding_cash
  FROM cashier_terms, (${OUTSTANDING_CHIPS}) AS outstanding`);
const selectConfirmed = sql<never, [guildId: string, rateCash: number, rateChips: number]>(`
  SELECT FROM cashier_terms WHERE singleton AND is_confirmed AND (guild_id, rate_cash, rate_chips) = ($1, $2, $3)`);
const updateConfirmed = sql<never, [guildId: string, rateCash: number, rateChips: number]>(`
  UPDATE cashier_terms SET is_confirmed = true WHERE singleton AND (guild_id, rate_cash, rate_chips) = ($1, $2, $3) RETURNING 1`);

/** Stores the terms that an API starts with. Terms that make existing chips worth more are stored unconfirmed. */
export async function storeTerms(database: Database, terms: CashierTerms | undefined): Promise<void> {
  if (!terms) {
    await database.query(deleteTerms);
    return;
  }
  const hasNoChips = (await database.runAggregateRead((tx) => tx.query(selectHasNoChips))).length > 0;
  await database.query(upsertTerms, terms.guildId, terms.rateCash, terms.rateChips, hasNoChips);
}

/** Undefined while the cashier is off. */
export async function findTermsReport(database: Database): Promise<TermsReport | undefined> {
  return (await database.runAggregateRead((tx) => tx.query(selectReport)))[0];
}

/** False too for an API that still runs with terms that a later one has replaced. */
export async function areTermsConfirmed(
  db: Queryable,
  { guildId, rateCash, rateChips }: CashierTerms,
): Promise<boolean> {
  return (await db.query(selectConfirmed, guildId, rateCash, rateChips)).length > 0;
}

export function describeTerms({
  guildId,
  rateCash,
  rateChips,
  outstandingChips,
  outstandingCash,
}: TermsReport): string {
  return `At ${rateCash}:${rateChips}, the ${outstandingChips} chips that players hold are worth ${outstandingCash} cash in guild ${guildId}.`;
}

/** `maxCash` is the total that the operator has seen and accepts. */
export async function confirmTerms(database: Database, maxCash: bigint, by: AuditContext): Promise<TermsReport> {
  const report = await findTermsReport(database);
  if (!report) throw new Refusal('CASHIER_UNAVAILABLE', 'The cashier is off. Start the API with it on first.');
  if (BigInt(report.outstandingCash) > maxCash) {
    throw new Refusal('PRICE_CHANGED', `${describeTerms(report)} That is more than the ${maxCash} that you accept.`);
  }
  const { guildId, rateCash, rateChips, outstandingCash } = report;
  await database.transaction(async (tx) => {
    if ((await tx.query(updateConfirmed, guildId, rateCash, rateChips)).length === 0) {
      throw new Refusal('PRICE_CHANGED', "The cashier's terms have just changed. Read them again.");
    }
    await recordOperatorAction(
      tx,
      by,
      `confirm cashier rate ${rateCash}:${rateChips} for ${outstandingCash} cash`,
      guildId,
    );
  });
  return { ...report, isConfirmed: true };
}
