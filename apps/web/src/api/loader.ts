import { signal } from '@preact/signals';
import { getErrorMessage } from './commands.js';

/** Holds the latest result of one query. At most one request is in flight, so responses cannot arrive out of order. */
export class Loader<Data> {
  readonly state = signal<{ readonly data?: Data; readonly errorMessage?: string }>({});
  private pendingLoad: (() => Promise<Data>) | undefined;
  private isLoading = false;

  enqueue(load: () => Promise<Data>): void {
    this.pendingLoad = load;
    if (!this.isLoading) void this.drainQueue();
  }

  /** Discards the queued load, if any. */
  cancelPending(): void {
    this.pendingLoad = undefined;
  }

  private async drainQueue(): Promise<void> {
    this.isLoading = true;
    while (this.pendingLoad) {
      const load = this.pendingLoad;
      this.pendingLoad = undefined;
      try {
        this.state.value = { data: await load() };
      } catch (error) {
        this.state.value = { ...this.state.peek(), errorMessage: getErrorMessage(error, 'This could not be loaded.') };
      }
    }
    this.isLoading = false;
  }
}
