/** The type of the message with which jest-worker ends a child process. */
const CHILD_MESSAGE_END = 2;

/** By name, promises of the resources that outlive a test file. Each has a `stop` method. */
const resources = new Map();

export const acquireResource = (name, start) => resources.getOrInsertComputed(name, start);

export async function stopResource(name) {
  const starting = resources.get(name);
  resources.delete(name);
  // A failed start has already failed the file that requested it.
  await (await starting?.catch(() => undefined))?.stop();
}

export const stopAllResources = () => Promise.all([...resources.keys()].map(stopResource));

// Jest has no teardown hook for a worker process. When it runs in band, the global teardown stops the resources.
if (process.send && process.env.JEST_WORKER_ID) {
  const handleMessage = ([type]) => type === CHILD_MESSAGE_END && shutDown();
  const shutDown = () => {
    process.off('message', handleMessage).off('disconnect', shutDown);
    void stopAllResources();
  };
  process.on('message', handleMessage).on('disconnect', shutDown);
}
