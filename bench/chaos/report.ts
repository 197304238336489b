const MAX_LOGGED_DISCREPANCIES = 40;

/** What a run did, and what it found wrong. */
export class Report {
  readonly counts = { faults: 0, bets: 0, receipts: 0, events: 0, transfers: 0, voids: 0, unanswered: 0 };
  discrepancyCount = 0;
  private readonly startedAt = Date.now();
  private isClosed = false;

  log(text: string): void {
    if (this.isClosed) return;
    console.log(`${((Date.now() - this.startedAt) / 1_000).toFixed(1).padStart(6)} s  ${text}`);
  }

  addDiscrepancy(text: string): void {
    if (this.discrepancyCount++ < MAX_LOGGED_DISCREPANCIES) this.log(`DISCREPANCY: ${text}`);
  }

  expectEqual(description: string, actual: unknown, expected: unknown): void {
    const [actualText, expectedText] = [JSON.stringify(actual), JSON.stringify(expected)];
    if (actualText !== expectedText)
      this.addDiscrepancy(`${description}: found ${actualText}, expected ${expectedText}`);
  }

  /** What goes wrong while the casino is being taken down is not a discrepancy. */
  close(): void {
    this.isClosed = true;
  }

  formatSummary(seed: number): string {
    const counts = Object.entries({ seed, ...this.counts, discrepancies: this.discrepancyCount });
    return counts.map((pair) => pair.join('=')).join(' ');
  }
}
