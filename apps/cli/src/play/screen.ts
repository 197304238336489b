import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { DIE_FACES, type Message, formatSeconds } from '#clients/text';
import { openTruncatedText } from '../input.js';
import { sanitizeText } from '../output.js';

/** Above the longest command, so that a truncated line is refused. */
const MAX_PIPED_LINE_LENGTH = 1_000;
const DICE_FRAME_COUNT = 8;
const DICE_FRAME_MS = 60;

const pickRandomFace = (): string => DIE_FACES[Math.floor(Math.random() * DIE_FACES.length)] ?? '';

/** Reads lines and prints messages. In a terminal it also shows a countdown prompt and animates dice. */
export class Screen {
  readonly isTerminal = process.stdin.isTTY && process.stdout.isTTY;
  /** Made at once, so that lines typed or piped while signing in are kept. */
  readonly lines: AsyncIterableIterator<string>;
  private readonly input: Interface;
  private readonly ticker = setInterval(() => this.prompt(), 1_000).unref();
  private deadline = 0;
  private isClosed = false;
  private isAnimating = false;

  constructor(onInterrupt: () => void) {
    const pipedInput = process.stdin.isTTY ? undefined : openTruncatedText(undefined, MAX_PIPED_LINE_LENGTH);
    this.input = createInterface({
      input: pipedInput ?? process.stdin,
      output: this.isTerminal ? process.stdout : undefined,
    });
    this.lines = this.input[Symbol.asyncIterator]();
    this.input.on('SIGINT', onInterrupt).on('error', onInterrupt);
    this.input.on('close', () => {
      this.isClosed = true;
      // An open pipe would keep the process alive after `quit`.
      pipedInput?.destroy();
    });
  }

  async show({ lines, choices = [], deadline, rolled, seen }: Message): Promise<void> {
    if (rolled && this.isTerminal) await this.animateDice();
    this.clearPromptLine();
    for (const line of lines) console.log(sanitizeText(line));
    if (choices.length > 0) console.log(sanitizeText(`Next: ${choices.join(' | ')}`));
    if (deadline ?? seen) this.deadline = deadline ?? 0;
    this.prompt(true);
  }

  close(): void {
    clearInterval(this.ticker);
    // Closing a terminal that has hung up is itself an error, which leads back here.
    if (this.isClosed) return;
    this.isClosed = true;
    this.clearPromptLine();
    this.input.close();
  }

  private prompt(always = false): void {
    if (!this.isTerminal || this.isClosed || this.isAnimating) return;
    const remainingMs = this.deadline - Date.now();
    const prompt = remainingMs > 0 ? `[${formatSeconds(remainingMs)}] > ` : '> ';
    if (!always && prompt === this.input.getPrompt()) return;
    this.input.setPrompt(prompt);
    this.input.prompt(true);
  }

  private clearPromptLine(): void {
    if (!this.isTerminal) return;
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
  }

  private async animateDice(): Promise<void> {
    this.isAnimating = true;
    for (let frame = 0; frame < DICE_FRAME_COUNT; frame++) {
      this.clearPromptLine();
      process.stdout.write(`${' '.repeat(frame)}${pickRandomFace()} ${pickRandomFace()}`);
      await sleep(DICE_FRAME_MS);
    }
    this.isAnimating = false;
  }
}
