import { assert, assertDefined } from '#core/common';
import {
  type ScheduledTask,
  type WorkflowHealthMonitor,
  type WorkflowScheduler,
  type WorkflowType,
} from '#platform/scheduler';
import { type DrawGame, findGame, type Pace } from '#core/games';
import { findGameRules, type RulesVersion } from '#domain/rooms';
import type { Round } from '#domain/wagering';
import type { PlaceBetResult, BetContext } from './bet-request.js';

export interface SchedulerServices {
  readonly workflows: WorkflowScheduler;
  readonly health: WorkflowHealthMonitor;
}

/** Accepts one request at a locked table, and buffers its writes. */
export type BetHandler = (context: BetContext) => PlaceBetResult;

/** Undefined where the game is instant or off. */
export function findPace(room: RulesVersion, game: DrawGame): Pace | undefined {
  return findGameRules(room, game)?.pace ?? undefined;
}

export function getDrawGame({ game: id }: Pick<Round, 'game'>): DrawGame {
  const game = assertDefined(findGame(id), `the game ${id}`);
  assert(game.shape === 'draw', `${id} is a draw game`);
  return game;
}

export function getRoundWorkflowId({ game, roomId, id }: Round): string {
  return `${game}/${roomId}/${id}`;
}

export function createRoundTask(round: Round, dueAt: number): ScheduledTask {
  const workflowType = assertDefined(
    getDrawGame(round).workflow,
    () => `workflow of game=${round.game}`,
  ) as WorkflowType;
  return {
    workflowId: getRoundWorkflowId(round),
    workflowType,
    subjectId: round.id,
    roomId: round.roomId,
    game: round.game,
    dueAt,
  };
}
