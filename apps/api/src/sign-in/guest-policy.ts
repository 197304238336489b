import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { Refusal } from '#core/common';
import { type ApiConfig, apiConfig } from '../api.config.js';

/** Proxies, tunnels and CDNs add at least one of these. `x-forwarded-*` and `*-client-ip` are whole families. */
const PROXY_HEADER =
  /^(forwarded(-for)?|via|cdn-loop|x-forwarded(-.+)?|x-original-.+|x-real-ip|x-envoy-.+|.+-(client|connecting)-ip|(cf|tailscale|ngrok)-.+)$/;
const LOOPBACK_HOST = /^((.+\.)?localhost\.?|127(\.\d{1,3}){3}|\[::1\]|0\.0\.0\.0|\[::\])(:\d{1,5})?$/i;

/** The peer address is not checked: a local proxy connects from loopback, and Docker's port mapping does not. */
function isDirectLocalRequest(headers: IncomingHttpHeaders): boolean {
  return LOOPBACK_HOST.test(headers.host ?? '') && !Object.keys(headers).some((name) => PROXY_HEADER.test(name));
}

@Injectable()
export class GuestPolicy {
  constructor(@Inject(apiConfig.KEY) private readonly config: ApiConfig) {}

  /** `request` is the HTTP request, or the upgrade request of a WebSocket. */
  areGuestsAllowed(request: IncomingMessage | undefined): boolean {
    const policy = this.config.CROUPIER_GUESTS;
    return policy === 'local' ? request !== undefined && isDirectLocalRequest(request.headers) : policy;
  }

  assertGuestsAllowed(request: IncomingMessage | undefined): void {
    if (this.areGuestsAllowed(request)) return;
    throw new Refusal(
      'GUESTS_DISABLED',
      this.config.CROUPIER_GUESTS === 'local'
        ? 'This casino admits guests only on localhost, without a proxy. Its operator can set CROUPIER_GUESTS=true.'
        : 'This casino admits no guests.',
    );
  }
}
