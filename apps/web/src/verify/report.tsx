import type { ComponentChildren, VNode } from 'preact';
import type { Check, Verification } from '#core/verifier';
import { ErrorMessage, Table } from '../ui/components.js';
import type { Step } from './steps.js';
import { TrustedInputsPanel } from './trusted-inputs.js';

const VERDICTS = {
  VERIFIED: ['Verified', 'The outcome and every payout follow from the committed seeds and the default rules.'],
  CUSTOM_RULES: [
    'Verified',
    "The outcome and every payout follow from the committed seeds, but under the receipt's own rules, which differ from the defaults.",
  ],
  FAILED: ['Failed', 'This does not add up. The steps marked ✗ say where.'],
  UNREVEALED: ['Not revealed yet', 'The server seed is still sealed. Get the receipt again once it is out.'],
  COMPUTED: ['Computed', 'Compare these with what the casino showed you.'],
};

export interface Findings {
  readonly verdict: Verification['verdict'] | 'COMPUTED';
  readonly checks: readonly Check[];
  readonly draws: Verification['draws'];
  /** In a game with moves. */
  readonly steps?: readonly Step[];
  /** The actions after the last step, which were checked but are not shown. */
  readonly omittedStepCount?: number;
  /** Absent when the round was computed from typed seeds. */
  readonly trusted?: Verification['trusted'];
}

function Replay({ steps }: { steps: readonly Step[] }): VNode {
  return (
    <ol class="replay" aria-label="The round, step by step">
      {steps.map(({ action, draws, table, chips }) => (
        <li>
          {action}
          {draws.length > 0 && (
            <small>Draws {draws.map(({ value, bound }) => `${value} of ${bound}`).join(', ')}</small>
          )}
          <code>{table}</code>
          {chips.map((line) => (
            <strong>{line}</strong>
          ))}
        </li>
      ))}
    </ol>
  );
}

function FindingsView({ verdict, checks, draws, steps = [], omittedStepCount = 0, trusted }: Findings): VNode {
  const variant = verdict === 'VERIFIED' && trusted?.ruleDifferences.length ? 'CUSTOM_RULES' : verdict;
  const [title, meaning] = VERDICTS[variant];
  return (
    <>
      <div class={`verdict ${variant.toLowerCase()}`} role="status">
        <h2>{title}</h2>
        <p>{meaning}</p>
      </div>
      {trusted && <TrustedInputsPanel trusted={trusted} />}
      {trusted && checks.length > 0 && <h3>Checks</h3>}
      <ol class="checks">
        {checks.map((check) => (
          <li>
            <span class={check.passed ? 'gain' : 'loss'} role="img" aria-label={check.passed ? 'Passed' : 'Failed'}>
              {check.passed ? '✓' : '✗'}
            </span>
            <div>
              {check.title}
              <code>{check.detail}</code>
            </div>
          </li>
        ))}
      </ol>
      {steps.length > 0 && <Replay steps={steps} />}
      {omittedStepCount > 0 && <p class="muted">{omittedStepCount} more actions are not shown.</p>}
      {draws.length > 0 && (
        <>
          <p class="muted">
            Each draw comes from HMAC-SHA256 of the client seed and nonce, keyed with the server seed.
          </p>
          <Table
            columns={['Draw', '#Range', '#Value']}
            rows={draws.map(({ bound, value }, index) => [index + 1, `0 to ${bound - 1}`, value])}
          />
        </>
      )}
    </>
  );
}

/** Renders `children`, then the result of `find` or the error that it throws. */
export function Report({
  find,
  children,
}: {
  find: (() => Findings) | undefined;
  children?: ComponentChildren;
}): VNode {
  let content = <p class="empty">The steps of the check appear here.</p>;
  try {
    if (find) content = <FindingsView {...find()} />;
  } catch (error) {
    content = <ErrorMessage>{(error as Error).message}</ErrorMessage>;
  }
  return (
    <section class="panel stack" aria-label="Result">
      {children}
      {content}
    </section>
  );
}
