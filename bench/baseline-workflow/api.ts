import { Module } from '@nestjs/common';
import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { Client } from '@temporalio/client';
import { GAME_ATTRIBUTE, ROOM_ATTRIBUTE, TemporalConfig, WorkflowScheduler } from '#platform/scheduler';
import { runService } from '#platform/config';
import { Allow } from '../../apps/api/src/access/allow.js';
import { PlayerId } from '../../apps/api/src/access/caller.js';
import { ApiModule } from '../../apps/api/src/api.module.js';
import { serve } from '../../apps/api/src/server.js';
import type { BaselineSpin } from './workflow.js';

@Resolver()
class BaselineSpinResolver {
  private readonly client: Client;

  constructor(
    { connection }: WorkflowScheduler,
    private readonly settings: TemporalConfig,
  ) {
    this.client = new Client({ connection });
  }

  @Mutation(() => String)
  @Allow('player')
  async baselineSpin(
    @PlayerId() playerId: string,
    @Args('room') room: string,
    @Args('stake') stake: number,
    @Args('requestId') requestId: string,
  ): Promise<string> {
    const spin: BaselineSpin = { playerId, room, stake, requestId };
    const { workflowId } = await this.client.workflow.start('baselineSpin', {
      workflowId: `${playerId}/${requestId}`,
      taskQueue: this.settings.taskQueue,
      args: [spin],
      typedSearchAttributes: [
        { key: ROOM_ATTRIBUTE, value: room },
        { key: GAME_ATTRIBUTE, value: 'slots' },
      ],
    });
    return workflowId;
  }
}

/** The product's API, logins and subscriptions included, with one more mutation that starts the baseline workflow. */
@Module({ imports: [ApiModule], providers: [BaselineSpinResolver] })
class BaselineApiModule {}

await runService('baseline API', () => serve(BaselineApiModule));
