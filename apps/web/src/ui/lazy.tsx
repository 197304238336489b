import type { FunctionComponent } from 'preact';
import { useAsyncData } from '../api/hooks.js';
import { LoadingState } from './components.js';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: FunctionComponent<Props> }>,
): FunctionComponent<Props> {
  return (props) => {
    const { data, errorMessage } = useAsyncData(load, []);
    // After an upgrade the old chunk no longer exists, and only a reload gets the new file name.
    return data ? (
      <data.default {...props} />
    ) : (
      <LoadingState errorMessage={errorMessage} reload={() => location.reload()} />
    );
  };
}
