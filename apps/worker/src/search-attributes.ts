import { type Connection, isGrpcServiceError } from '@temporalio/client';
import { GAME_ATTRIBUTE, ROOM_ATTRIBUTE } from '#platform/scheduler';
import { logger } from '#platform/config';

const KEYWORD_TYPE = 2;
const ALREADY_EXISTS = 6;

/** Best effort: Temporal Cloud refuses OperatorService calls, and workflows also start without the attributes. */
export async function registerSearchAttributes({ operatorService }: Connection, namespace: string): Promise<void> {
  const names = [ROOM_ATTRIBUTE.name, GAME_ATTRIBUTE.name];
  try {
    const { customAttributes } = await operatorService.listSearchAttributes({ namespace });
    const missing = names.filter((name) => !(name in customAttributes));
    if (missing.length === 0) return;
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD_TYPE]));
    await operatorService.addSearchAttributes({ namespace, searchAttributes });
  } catch (error) {
    const code: number | undefined = isGrpcServiceError(error) ? error.code : undefined;
    if (code === ALREADY_EXISTS) return;
    logger.warn({ err: error }, `Cannot register search attributes. Check ${names.join(' and ')} with croupier doctor`);
  }
}
