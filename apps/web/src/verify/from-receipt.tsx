import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Refusal } from '#core/common';
import { DrawStream } from '#core/fairness';
import { findGame } from '#core/games';
import { parseReceiptText, type Receipt, verifyReceipt } from '#core/verifier';
import { type Findings, Report } from './report.js';
import { replayWithSteps, type Step } from './steps.js';

const MAX_CHARACTERS = 1_000_000;
const MAX_RECEIPTS = 2_000;
/** Each step describes the whole round so far. */
const MAX_SHOWN_ACTIONS = 1_000;

function readLinkedReceipt(): string {
  try {
    return JSON.stringify(JSON.parse(decodeURIComponent(location.hash.slice(1))), null, 2);
  } catch {
    // A truncated link is shown unparsed, and reported like any other invalid receipt.
    return location.hash.slice(1);
  }
}

function listReplaySteps({ game: id, rules, play, serverSeed, clientSeed, nonce }: Receipt): Step[] {
  const game = findGame(id);
  if (game?.shape !== 'table' || !play || serverSeed === null || clientSeed === null) return [];
  const parsedRules = game.rulesSchema.safeParse(rules);
  if (!parsedRules.success) return [];
  const steps: Step[] = [];
  const round = {
    game,
    rules: parsedRules.data,
    script: { ...play, actions: play.actions.slice(0, MAX_SHOWN_ACTIONS) },
    revealedSeats: play.seat === null ? [] : [play.seat],
  };
  try {
    replayWithSteps(round, new DrawStream({ serverSeed, clientSeed, nonce }), steps);
  } catch (error) {
    // The checks already report the illegal move. The steps before it are kept.
    if (!(error instanceof Refusal)) throw error;
  }
  return steps;
}

function getFindings(input: unknown): Findings {
  const verification = verifyReceipt(input);
  const steps = listReplaySteps(verification.receipt);
  const actionCount = verification.receipt.play?.actions.length ?? 0;
  return { ...verification, steps, omittedStepCount: steps.length > 0 ? actionCount - MAX_SHOWN_ACTIONS : 0 };
}

interface Entry {
  readonly status: string;
  readonly find: () => Findings;
}

/** An error is deferred to `find`, whose caller displays it. */
function createErrorEntry(error: unknown): Entry {
  return {
    status: 'invalid',
    find: () => {
      throw error;
    },
  };
}

function createEntry(input: unknown): Entry {
  try {
    const { verdict, trusted } = verifyReceipt(input);
    const hasCustomRules = verdict === 'VERIFIED' && trusted.ruleDifferences.length > 0;
    return {
      status: hasCustomRules ? 'verified under custom rules' : verdict.toLowerCase(),
      find: () => getFindings(input),
    };
  } catch (error) {
    return createErrorEntry(error);
  }
}

function listEntries(text: string): Entry[] {
  if (text.trim() === '') return [];
  try {
    if (text.length > MAX_CHARACTERS)
      throw new Error('This is too long: the page takes a million characters. Use croupier verify for more.');
    const receipts = parseReceiptText(text);
    if (receipts.length > MAX_RECEIPTS)
      throw new Error(`This is too long: the page takes ${MAX_RECEIPTS} receipts. Use croupier verify for more.`);
    return receipts.map(createEntry);
  } catch (error) {
    return [createErrorEntry(error)];
  }
}

function summarizeEntries(entries: readonly Entry[]): string {
  const groups = [...Map.groupBy(entries, ({ status }) => status)];
  return `${entries.length} receipts: ${groups.map(([status, { length }]) => `${length} ${status}`).join(', ')}`;
}

export function FromReceipt(): VNode {
  const [text, setText] = useState(readLinkedReceipt);
  const entries = useMemo(() => listEntries(text), [text]);
  const [selection, setSelection] = useState<Entry>();
  // Until one is selected, the first receipt that is not verified is shown.
  const visibleEntry =
    entries.find((entry) => entry === selection) ??
    entries.find(({ status }) => status === 'failed') ??
    entries.find(({ status }) => status !== 'verified') ??
    entries[0];
  useEffect(() => {
    const handleHashChange = (): void => setText(readLinkedReceipt());
    addEventListener('hashchange', handleHashChange);
    return () => removeEventListener('hashchange', handleHashChange);
  }, []);
  return (
    <>
      <section class="panel">
        <label>
          Receipt
          <textarea
            rows={14}
            spellcheck={false}
            placeholder="Paste a receipt here"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
      </section>
      <Report find={visibleEntry?.find}>
        {entries.length > 1 && (
          <label>
            {summarizeEntries(entries)}
            <select onChange={(event) => setSelection(entries[event.currentTarget.selectedIndex])}>
              {entries.map((entry, index) => (
                <option selected={entry === visibleEntry}>{`${index + 1}: ${entry.status}`}</option>
              ))}
            </select>
          </label>
        )}
      </Report>
    </>
  );
}
