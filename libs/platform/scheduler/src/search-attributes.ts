import { isGrpcServiceError } from '@temporalio/client';
import { defineSearchAttributeKey } from '@temporalio/common';

export const ROOM_ATTRIBUTE = defineSearchAttributeKey('CroupierRoom', 'KEYWORD');
export const GAME_ATTRIBUTE = defineSearchAttributeKey('CroupierGame', 'KEYWORD');

const INVALID_ARGUMENT = 3;

/** How Temporal rejects a start or a query that names an unregistered search attribute. The SDK may wrap the error. */
export function isInvalidArgument(error: unknown): boolean {
  const code: number | undefined = isGrpcServiceError(error) ? error.code : undefined;
  return code === INVALID_ARGUMENT || (error instanceof Error && isInvalidArgument(error.cause));
}
