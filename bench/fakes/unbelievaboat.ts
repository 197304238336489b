import { type Exchange, LoopbackServer } from './loopback.js';

export const GUILD = '900000000000000001';
const TOKEN = 'the-unbelievaboat-token';

interface Change {
  readonly cash: number;
  readonly reason: string;
}

export interface Call extends Pick<Exchange, 'method' | 'send' | 'response'> {
  readonly userId: string;
  /** Makes the change that was asked for, if any, and returns the balance as the service words it. */
  readonly apply: () => object;
}

export type Handler = (call: Call) => unknown;

export const respondNormally: Handler = ({ apply, send }) => send(200, apply());

export const respondWith =
  (status: number, body: object = { message: 'No' }, headers: Record<string, string> = {}): Handler =>
  ({ send }) =>
    send(status, body, headers);

/** UnbelievaBoat's balances. Like the real one, it allows overdrafts and applies a repeated PATCH again. */
export class FakeUnbelievaBoat extends LoopbackServer {
  readonly cash = new Map<string, number>();
  /** Every request that arrived, applied or not. */
  readonly requests: (Partial<Change> & { method: string; userId: string; at: number })[] = [];
  /** The changes that were applied. */
  readonly auditLog: (Change & { userId: string })[] = [];
  /** Bit 0 is the economy. */
  permissions = 1;
  /** Answers the requests for which `next` has no handler. */
  otherwise = respondNormally;
  private readonly faults: { method: string; userId: string; handler: Handler }[] = [];

  get settings(): Record<string, string> {
    return {
      CROUPIER_CASHIER: 'true',
      CROUPIER_CASHIER_GUILD_ID: GUILD,
      CROUPIER_UNBELIEVABOAT_URL: `${this.url}/api/v1`,
      CROUPIER_UNBELIEVABOAT_TOKEN: TOKEN,
    };
  }

  /** Hands the user's next requests of this method to these functions, one each, in place of the usual answer. */
  next(method: string, userId: string, ...handlers: Handler[]): void {
    this.faults.push(...handlers.map((handler) => ({ method, userId, handler })));
  }

  sent(method: string, userId: string): object[] {
    return this.requests.filter((request) => request.method === method && request.userId === userId);
  }

  handle({ method, url, headers, body, send, response }: Exchange): unknown {
    if (headers.authorization !== TOKEN) return send(401, { error: '401: Unauthorized' });
    if (url.pathname === `/api/v1/applications/@me/guilds/${GUILD}`)
      return send(200, { permissions: this.permissions });
    const [, guild, userId = ''] = /^\/api\/v1\/guilds\/(\d+)\/users\/(\d+)$/.exec(url.pathname) ?? [];
    if (guild !== GUILD) return send(404, { error: '404: Not found', message: 'Unknown guild' });
    const change = method === 'PATCH' ? (JSON.parse(body) as Change) : undefined;
    this.requests.push({ method, userId, at: Date.now(), ...change });

    const apply = (): object => {
      const balance = (this.cash.get(userId) ?? 0) + (change?.cash ?? 0);
      this.cash.set(userId, balance);
      if (change) this.auditLog.push({ userId, ...change });
      const cash = Number.isFinite(balance) ? balance : String(balance);
      return { user_id: userId, cash, bank: 0, total: cash };
    };
    const index = this.faults.findIndex((fault) => fault.method === method && fault.userId === userId);
    const [fault] = index < 0 ? [] : this.faults.splice(index, 1);
    return (fault?.handler ?? this.otherwise)({ method, userId, apply, send, response });
  }
}
