import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { formatSigned } from './format.js';

export interface ParentProps {
  readonly children?: ComponentChildren;
}

/** The page's heading and the window's title. Children go beside the heading. */
export function Heading({ title, lead, children }: ParentProps & { title: string; lead?: string }): VNode {
  useEffect(() => {
    document.title = `${title} · Croupier`;
  }, [title]);
  return (
    <header class="heading">
      <div>
        <h1>{title}</h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </header>
  );
}

export function ErrorMessage({ children }: ParentProps): VNode | null {
  return children ? (
    <p class="error-message" role="alert">
      {children}
    </p>
  ) : null;
}

/** The placeholder for data that is loading or failed to load. */
export function LoadingState({ errorMessage, reload }: { errorMessage?: string; reload?: () => void }): VNode {
  if (!errorMessage)
    return (
      <p class="loading" role="status">
        Loading…
      </p>
    );
  return (
    <ErrorMessage>
      {errorMessage} <button onClick={reload}>Try again</button>
    </ErrorMessage>
  );
}

export function NetAmount({ amount }: { amount: number | bigint }): VNode {
  return <span class={amount > 0 ? 'gain' : amount < 0 ? 'loss' : 'muted'}>{formatSigned(amount)}</span>;
}

export function Statistic({ label, children }: ParentProps & { label: string }): VNode {
  return (
    <div class="statistic">
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function DescriptionItem({ label, children }: ParentProps & { label: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** A column's heading that starts with `#` holds numbers, and one that ends with `?` is left out on a phone. */
export function Table({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }): VNode {
  const getColumnClass = (column = ''): string =>
    `${column.startsWith('#') ? 'numeric' : ''} ${column.endsWith('?') ? 'wide-only' : ''}`;
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col" class={getColumnClass(column)}>
              {column.replace(/^#|\?$/g, '')}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell, index) => (
              <td class={getColumnClass(columns[index])}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A button, and the dialog that it opens. */
export function Dialog({ title, children }: ParentProps & { title: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>{title}</button>
      <dialog ref={dialog} aria-label={title}>
        <header class="heading">
          <h2>{title}</h2>
          <button onClick={() => dialog.current?.close()}>Close</button>
        </header>
        {children}
      </dialog>
    </>
  );
}

/** `onSubmit` gets a function that reads a field by its name. */
export function Form({
  onSubmit,
  children,
}: ParentProps & { onSubmit: (getField: (name: string) => string) => void }): VNode {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        onSubmit((name) => (fields.get(name) as string | null) ?? '');
      }}
    >
      {children}
    </form>
  );
}

export function Brand(): VNode {
  return (
    <a class="brand" href="/">
      <img src="/icon.svg" alt="" width="30" height="30" />
      Croupier
    </a>
  );
}
