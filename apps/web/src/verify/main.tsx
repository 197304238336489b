import './no-eval.js';
import '../styles/base.css';
import '../layout/layout.css';
import './verify.css';
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Brand, Heading } from '../ui/components.js';
import { FromReceipt } from './from-receipt.js';
import { FromSeeds } from './from-seeds.js';

function Verifier(): VNode {
  const [isSeedMode, setIsSeedMode] = useState(false);
  return (
    <>
      <header class="top-bar">
        <Brand />
      </header>
      <main>
        <Heading
          title="Verify a bet"
          lead="This page does the sums in your browser. It cannot contact the casino, and works offline."
        >
          <div class="row">
            <button aria-pressed={!isSeedMode} onClick={() => setIsSeedMode(false)}>
              From a receipt
            </button>
            <button aria-pressed={isSeedMode} onClick={() => setIsSeedMode(true)}>
              From seeds
            </button>
          </div>
        </Heading>
        <div class="columns">{isSeedMode ? <FromSeeds /> : <FromReceipt />}</div>
      </main>
    </>
  );
}

render(<Verifier />, document.body);
