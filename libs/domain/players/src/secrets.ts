import { hash, randomBytes } from 'node:crypto';

export const generateSecret = (): string => randomBytes(32).toString('base64url');

/** A secret is 256 random bits, so a fast hash protects it as well as a slow one would. */
export const hashSecret = (secret: string): string => hash('sha256', secret, 'base64url');
