import type { VNode } from 'preact';
import { request } from '../api/client.js';
import { unwrapResult } from '../api/commands.js';
import { REFUSAL } from '../api/fragments.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useAction, useQuery } from '../api/hooks.js';
import { Form, Heading, LoadingState, ErrorMessage } from '../ui/components.js';
import { formatChips, formatDateTime } from '../ui/format.js';

const LIMITS = graphql(`
  query Limits {
    me {
      limits {
        dailyLoss
        leftToday
        dayEndsAt
        breakEndsAt
        pending {
          dailyLoss
          from
        }
      }
    }
  }
`);
const LIMIT_LOSS = graphql(
  `
    mutation LimitLoss($chips: Chips) {
      setDailyLossLimit(chips: $chips) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);
const TAKE_BREAK = graphql(
  `
    mutation TakeBreak($hours: Int!, $extendOnly: Boolean!) {
      takeBreak(hours: $hours, extendOnly: $extendOnly) {
        __typename
        ...RefusalFields
      }
    }
  `,
  [REFUSAL],
);

const BREAK_OPTIONS = { '1 hour': 1, '1 day': 24, '1 week': 168, '30 days': 720, '1 year': 8_760 };

interface Props {
  readonly limits: ResultOf<typeof LIMITS>['me']['limits'];
  readonly onChange: () => void;
}

function LossLimitForm({ limits: { dailyLoss, leftToday, dayEndsAt, pending }, onChange }: Props): VNode {
  const { run, isBusy, errorMessage } = useAction();
  const setLimit = (amount: number | null): void =>
    run(async () => unwrapResult((await request(LIMIT_LOSS, { chips: amount }).finally(onChange)).setDailyLossLimit));
  return (
    <section class="panel stack">
      <h2>Daily loss limit</h2>
      <p role="status">
        {dailyLoss === null
          ? 'You have no limit.'
          : `Your limit is ${formatChips(dailyLoss)} a day, with ${formatChips(leftToday ?? 0)} left until ${formatDateTime(dayEndsAt)}.`}
        {pending &&
          ` It ${pending.dailyLoss === null ? 'ends' : `rises to ${formatChips(pending.dailyLoss)}`} on ${formatDateTime(pending.from)}.`}
      </p>
      <Form onSubmit={(getField) => setLimit(Number(getField('chips')))}>
        <label>
          The most to lose in a day
          <input name="chips" type="number" inputMode="numeric" required min={0} max={1e12} />
        </label>
        <div class="row">
          <button class="primary" disabled={isBusy}>
            Set the limit
          </button>
          {dailyLoss !== null && (
            <button type="button" disabled={isBusy} onClick={() => setLimit(null)}>
              Remove it
            </button>
          )}
        </div>
      </Form>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </section>
  );
}

function BreakForm({ limits: { breakEndsAt }, onChange }: Props): VNode {
  const { run, isBusy, errorMessage } = useAction();
  // Only "End it early" may shorten a break, including one that was started after this page loaded.
  const takeBreak = (hours: number): void =>
    run(async () =>
      unwrapResult((await request(TAKE_BREAK, { hours, extendOnly: hours > 0 }).finally(onChange)).takeBreak),
    );
  return (
    <section class="panel stack">
      <h2>Take a break</h2>
      <p role="status">
        {breakEndsAt ? `You are on a break until ${formatDateTime(breakEndsAt)}.` : 'During a break you cannot bet.'}
      </p>
      <Form onSubmit={(getField) => takeBreak(Number(getField('hours')))}>
        <label>
          How long
          <select name="hours">
            {Object.entries(BREAK_OPTIONS).map(([label, hours]) => (
              <option value={hours}>{label}</option>
            ))}
          </select>
        </label>
        {breakEndsAt && <p class="muted">Counted from now. A shorter time leaves your break as it is.</p>}
        <div class="row">
          <button class="primary" disabled={isBusy}>
            {breakEndsAt ? 'Extend the break' : 'Start the break'}
          </button>
          {breakEndsAt && (
            <button type="button" disabled={isBusy} onClick={() => takeBreak(0)}>
              End it early
            </button>
          )}
        </div>
      </Form>
      <ErrorMessage>{errorMessage}</ErrorMessage>
    </section>
  );
}

export default function Limits(): VNode {
  const loaded = useQuery(LIMITS, {});
  if (!loaded.data) return <LoadingState {...loaded} />;
  const props = { limits: loaded.data.me.limits, onChange: loaded.reload };
  return (
    <>
      <Heading
        title="Limits"
        lead="A stricter limit holds at once. Loosening one, or ending a break early, takes 24 hours."
      />
      <div class="columns">
        <LossLimitForm {...props} />
        <BreakForm {...props} />
      </div>
    </>
  );
}
