import { respondWith, FakeUnbelievaBoat, type Handler, respondNormally } from '../../fakes/unbelievaboat.js';
import type { SeededRandom } from '../seeded-random.js';

/** A fake UnbelievaBoat that fails one call in six. */
export function createFlakyUnbelievaBoat(random: SeededRandom): FakeUnbelievaBoat {
  const unbelievaBoat = new FakeUnbelievaBoat();
  const refusals = [respondWith(429, { retry_after: 300 }), respondWith(403), respondWith(500)];
  const ambiguousFailures: Handler[] = [
    ({ apply, send }) => send(502, apply()),
    ({ apply, response }) => [apply(), response.destroy()],
    ({ response }) => response.destroy(),
    // These two never answer.
    ({ apply }) => apply(),
    () => undefined,
    // The user spends all their cash just before the change, and earns it back just after.
    (call) => {
      const spent = unbelievaBoat.cash.get(call.userId) ?? 0;
      unbelievaBoat.cash.set(call.userId, 0);
      respondNormally(call);
      unbelievaBoat.cash.set(call.userId, spent + (unbelievaBoat.cash.get(call.userId) ?? 0));
    },
  ];
  unbelievaBoat.otherwise = (call) => {
    if (!random.isOneIn(6)) return respondNormally(call);
    return random.pick(call.method === 'PATCH' ? [...refusals, ...ambiguousFailures] : refusals)(call);
  };
  return unbelievaBoat;
}
