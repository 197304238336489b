import { Controller, Get, Req, ServiceUnavailableException } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { WorkflowHealthMonitor } from '#platform/scheduler';
import { Allow } from '../access/allow.js';
import { WriteProbe } from './write-probe.js';

@Controller()
export class HealthController {
  constructor(
    private readonly writeProbe: WriteProbe,
    private readonly workflowHealth: WorkflowHealthMonitor,
  ) {}

  @Get('healthz')
  @Allow('anyone')
  getLiveness(): object {
    return { status: 'ok' };
  }

  /** Echoes connection details, to check CROUPIER_TRUSTED_PROXIES against the proxy setup. */
  @Get('connection')
  @Allow('anyone')
  getConnectionInfo(@Req() { ip, ips, protocol, headers }: FastifyRequest): object {
    const forwarded = 'x-forwarded-for' in headers;
    const isProxyTrusted = (ips?.length ?? 0) > 1;
    return { address: ip, protocol, forwarded, untrustedProxy: forwarded && !isProxyTrusted ? ip : null };
  }

  /** Temporal is reported but not required: without it, instant play and reading still work. */
  @Get('readyz')
  @Allow('anyone')
  async getReadiness(): Promise<object> {
    const failure = await this.writeProbe.findFailure();
    if (failure !== null) throw new ServiceUnavailableException(failure);
    return { status: 'ok', database: true, temporal: this.workflowHealth.isTemporalReachable };
  }
}
