import { Counter, Gauge, Histogram } from 'prom-client';

export const betCounter = new Counter({
  name: 'croupier_bets_total',
  help: 'Bets that this process has committed.',
  labelNames: ['game'],
});

export const refusalCounter = new Counter({
  name: 'croupier_refusals_total',
  help: 'Requests that this process has refused.',
  labelNames: ['code'],
});

export const settlementLagHistogram = new Histogram({
  name: 'croupier_settlement_lag_seconds',
  help: "From the close of a paced round's betting to its settlement.",
  labelNames: ['game'],
  buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120],
});

/** A gauge that is read only when it is scraped. One that cannot be read shows NaN, and the others still appear. */
export function registerGauge(name: string, help: string, read: () => number | Promise<number>): void {
  new Gauge({
    name,
    help,
    async collect() {
      try {
        this.set(await read());
      } catch {
        this.set(NaN);
      }
    },
  });
}
