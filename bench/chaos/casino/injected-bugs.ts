import type { Report } from '../report.js';
import { waitUntil } from '../wait.js';
import type { Cluster } from './cluster.js';

/**
 * Adds a ledger entry beside the one that has just been written, and moves the wallet with it. The casino's
 * wallets and ledger still agree afterwards, so only the clients' expected ledgers can detect it.
 */
const createExtraEntryTrigger = (name: string, kind: string, chips: string): string => `
  CREATE FUNCTION "${name}"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF claim_bug('${name}', NEW.player_id) THEN
      WITH wallet AS (
        UPDATE wallets SET available = available + ${chips}, last_entry = last_entry + 1
        WHERE player_id = NEW.player_id RETURNING *)
      INSERT INTO ledger_entries
        (player_id, number, at, available_delta, reserved_delta, available, reserved, operation_key, kind, counterparty)
      SELECT player_id, last_entry, NEW.at, ${chips}, 0, available, reserved, NEW.operation_key || '2', NEW.kind, 'house'
      FROM wallet;
    END IF;
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER "${name}" AFTER INSERT ON ledger_entries INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.kind = '${kind}' AND NEW.available_delta > 0) EXECUTE FUNCTION "${name}"()`;

/** Bugs for the checks to catch, as triggers in the run's own database. Each fires once. */
export const INJECTED_BUGS = {
  'double-payout': createExtraEntryTrigger('double-payout', 'SETTLEMENT', 'NEW.available_delta'),
  'skipped-refund': createExtraEntryTrigger('skipped-refund', 'REFUND', '-NEW.available_delta'),
  'dropped-event': `
    CREATE FUNCTION "dropped-event"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      RETURN CASE WHEN claim_bug('dropped-event', NEW.stream) THEN NULL ELSE NEW END;
    END $$;
    CREATE TRIGGER "dropped-event" BEFORE INSERT ON events FOR EACH ROW
      WHEN (NEW.payload->>'kind' = 'BETS_SETTLED') EXECUTE FUNCTION "dropped-event"()`,
};

export type InjectedBug = keyof typeof INJECTED_BUGS;

// No two bugs affect one player, where they could cancel out.
const SETUP_SQL = `
  CREATE TABLE triggered_bugs (bug text PRIMARY KEY, player uuid UNIQUE);
  CREATE FUNCTION claim_bug(text, uuid) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO triggered_bugs VALUES ($1, $2) ON CONFLICT DO NOTHING;
    RETURN FOUND;
  END $$`;

export async function injectBugs(cluster: Cluster, injectedBugs: readonly InjectedBug[]): Promise<void> {
  await cluster.sql([SETUP_SQL, ...injectedBugs.map((name) => INJECTED_BUGS[name])].join(';'));
}

/** A bug that never fired would make the checks look ineffective. */
export async function waitForInjectedBugs(
  cluster: Cluster,
  injectedBugs: readonly InjectedBug[],
  report: Report,
): Promise<void> {
  const listTriggeredBugs = (): Promise<{ bug: InjectedBug; player: string }[]> =>
    cluster.sql('SELECT * FROM triggered_bugs');
  if (!(await waitUntil(async () => (await listTriggeredBugs()).length === injectedBugs.length)))
    throw new Error('An injected bug never fired');
  for (const each of await listTriggeredBugs()) report.log(`Injected ${each.bug} affected player ${each.player}`);
}
