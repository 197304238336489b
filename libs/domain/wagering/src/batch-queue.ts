interface Batch<Input, Result> {
  readonly inputs: Input[];
  readonly result: Promise<Result>;
}

/**
 * Runs one load at a time. Calls with the same key share a load that has not started yet, so a result is never older
 * than the call, and the queue holds at most one load for each key.
 */
export class BatchQueue<Input, Result> {
  private readonly pendingBatches = new Map<string, Batch<Input, Result>>();
  private lastLoad: Promise<unknown> = Promise.resolve();

  /** Calls with the same `key` must pass equivalent `load` functions: only the first is used. */
  enqueueLoad(key: string, input: Input, load: (inputs: readonly Input[]) => Promise<Result>): Promise<Result> {
    const batch = this.pendingBatches.getOrInsertComputed(key, () => {
      const inputs: Input[] = [];
      const result = this.lastLoad.then(() => {
        this.pendingBatches.delete(key);
        return load(inputs);
      });
      this.lastLoad = result.catch(() => undefined);
      return { inputs, result };
    });
    batch.inputs.push(input);
    return batch.result;
  }
}
