import pg from 'pg';
import { QueryFailedError } from 'typeorm';

/** COMMIT was sent without a definite response, so the transaction may have committed. */
export class CommitOutcomeUnknownError extends Error {
  override readonly name = 'CommitUnknown';
}

/** SQLSTATE prefixes of errors that can be reported after the commit record is written. */
const INDETERMINATE_SQLSTATES = [
  '08', // connection_exception, which poolers also send when they lose the server
  '25P04', // transaction_timeout, which terminates the session at any point
  '40003', // statement_completion_unknown
  '53', // insufficient_resources: a full WAL disk is a PANIC in the middle of the commit
  '57P', // shutdown, crash or termination of the backend
  '58', // system_error, such as a failed fsync
  'XX', // internal_error
];

function isDefiniteFailure(error: unknown): error is pg.DatabaseError {
  if (!(error instanceof pg.DatabaseError)) return false;
  const { code } = error;
  return code !== undefined && !INDETERMINATE_SQLSTATES.some((prefix) => code.startsWith(prefix));
}

/**
 * Returns the server's error if the transaction certainly rolled back, and otherwise a CommitOutcomeUnknownError.
 * `writeError` is the failure, if any, of the writes that were pipelined before the COMMIT.
 */
export function classifyCommitError(commitError: unknown, writeError: unknown): Error {
  const cause: unknown = commitError instanceof QueryFailedError ? commitError.driverError : commitError;
  return (
    [writeError, cause].find(isDefiniteFailure) ??
    new CommitOutcomeUnknownError('The outcome of COMMIT is unknown', { cause })
  );
}
