import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';

/** Returns the rate-limit key of the client address. IPv6 is grouped by /64, the size of one subscriber. */
export function getClientAddress(
  request: IncomingMessage,
  isTrustedProxy: (address: string, hop: number) => boolean,
): string {
  // Some proxies add the caller's port.
  const text = (proxyAddr(request, isTrustedProxy) as string | undefined)?.replace(/^\[?([\d.]+|.+(?=]))]?:\d+$/, '$1');
  if (!text || !ipaddr.isValid(text)) return 'unknown';
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6 ? `${address.parts.slice(0, 4).join(':')}/64` : address.toString();
}
