import { request } from '../api/client.js';
import { graphql, type ResultOf } from '../api/graphql.js';

const LEDGER = graphql(`
  query Ledger($first: Int!, $after: String) {
    ledger(first: $first, after: $after) {
      next
      items {
        at
        kind
        note
        subject
        availableDelta
        wallet {
          available
          reserved
        }
      }
    }
  }
`);

export async function fetchLedgerPage(first: number, after: string | null): Promise<ResultOf<typeof LEDGER>['ledger']> {
  return (await request(LEDGER, { first, after })).ledger;
}
