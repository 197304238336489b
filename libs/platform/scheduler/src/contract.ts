// Shared by the API and the workflows. Workflow code imports this file, so it imports nothing.

export type WorkflowType = 'slotSpin' | 'rouletteRound' | 'table' | 'cashTransfer';

export interface WorkflowInput {
  /** The round, table or transfer that the workflow drives. */
  readonly id: string;
  /** Its first deadline. */
  readonly dueAt: number;
}

/** Ends the workflow's current timer, so that its next activity runs now. */
export const WAKE_SIGNAL = 'wake';

/** `done` is false if the activity is not yet due or has work left. */
export interface ActivityResult {
  readonly done: boolean;
  /** Until the next deadline (this activity's, unless `done`). Null if there is none. */
  readonly waitMs: number | null;
}
