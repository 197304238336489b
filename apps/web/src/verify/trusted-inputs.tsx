import type { VNode } from 'preact';
import { formatRuleDifference, formatTrustedInputs, TRUST_ADVICE, type TrustedInputs } from '#core/verifier';

export function TrustedInputsPanel({ trusted }: { trusted: TrustedInputs }): VNode {
  return (
    <>
      {trusted.ruleDifferences.length > 0 && (
        <section class="rule-differences" aria-label="Differences from the default rules">
          <h3>The rules differ from the defaults</h3>
          <ul>
            {trusted.ruleDifferences.map((difference) => (
              <li>
                <code>{formatRuleDifference(difference)}</code>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="trusted-inputs" aria-label="Taken on trust">
        <h3>Taken on trust</h3>
        <p class="muted">{TRUST_ADVICE}</p>
        <dl>
          {formatTrustedInputs(trusted).map(([label, value]) => (
            <>
              <dt>{label}</dt>
              <dd>
                <code>{value}</code>
              </dd>
            </>
          ))}
        </dl>
      </section>
    </>
  );
}
