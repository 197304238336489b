const INITIAL_RATE = 12;
const GROWTH_FACTOR = 1.5;
/** The search ends when the lowest failed rate is within this factor of the highest sustained one. */
const PRECISION = 1.07;

/** Finds the highest sustained rate by growing it until a trial fails, and then bisecting. */
export class RateSearch<Trial extends { readonly isSustained: boolean }> {
  best: { readonly rate: number; readonly trial: Trial } | undefined;
  private lowestFailedRate = Infinity;

  constructor(private readonly runTrial: (rate: number) => Promise<Trial>) {}

  get isFinished(): boolean {
    return this.lowestFailedRate <= (this.best?.rate ?? 1) * PRECISION;
  }

  async runNextTrial(): Promise<void> {
    const rate = this.getNextRate();
    const trial = await this.runTrial(rate);
    if (trial.isSustained) this.best = { rate, trial };
    else this.lowestFailedRate = rate;
  }

  private getNextRate(): number {
    if (this.lowestFailedRate < Infinity) return ((this.best?.rate ?? 0) + this.lowestFailedRate) / 2;
    return this.best ? this.best.rate * GROWTH_FACTOR : INITIAL_RATE;
  }
}
