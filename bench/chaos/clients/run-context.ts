import type { Pool } from 'undici';
import type { Report } from '../report.js';

/** What the players and the operator share. */
export interface RunContext {
  readonly seed: number;
  readonly report: Report;
  readonly apiUrls: readonly string[];
  readonly apis: readonly Pool[];
  /** A player's mean pause between two requests in one game. */
  thinkMs: number;
  /** How many times longer than the shortest the tables' windows are. */
  readonly windowScale: number;
  isRunning: boolean;
  /** The activities in which a request has been accepted. */
  readonly acceptedActivities: Set<string>;
  /** The round in progress that was last seen in each activity, for the operator to void. */
  readonly openRounds: Map<string, string>;
  /** The rounds that the operator has asked to void, and whether that is known to have happened. */
  readonly voids: Map<string, boolean>;
}
