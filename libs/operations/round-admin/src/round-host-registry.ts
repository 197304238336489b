import { Injectable } from '@nestjs/common';
import { assertDefined } from '#core/common';
import { findGame } from '#core/games';
import { DrawRoundHost } from '#domain/draw-host';
import { TableRoundHost } from '#domain/table-host';
import type { Round, RoundHost } from '#domain/wagering';

@Injectable()
export class RoundHostRegistry {
  readonly hosts: readonly RoundHost[];

  constructor(drawHost: DrawRoundHost, tableHost: TableRoundHost) {
    this.hosts = [drawHost, tableHost];
  }

  getHost({ game }: Round): RoundHost {
    const host = this.hosts.find(({ shape }) => shape === findGame(game)?.shape);
    return assertDefined(host, `host for game=${game}`);
  }

  /** Concatenates the results of `list` for every host. */
  async listFromHosts<Item>(list: (host: RoundHost) => Promise<Item[]>): Promise<Item[]> {
    return (await Promise.all(this.hosts.map(list))).flat();
  }
}
