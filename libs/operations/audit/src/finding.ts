export const MAX_NAMED_ROWS = 20;

/** An invariant, with the rows that violate it. */
export class Finding {
  faultCount = 0;
  /** Bounded, so that a corrupt database cannot exhaust memory. */
  readonly rows: string[] = [];

  constructor(readonly claim: string) {}

  add(row: string): void {
    if (this.faultCount++ < MAX_NAMED_ROWS) this.rows.push(row);
  }
}
