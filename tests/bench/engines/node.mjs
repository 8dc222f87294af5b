// An engine opens sessions, each as cold as a new program, in which measure/tasks.mjs can be called.
// Here a session is a Node process.
import { fork } from 'node:child_process';
import { once } from 'node:events';

function open() {
  const child = fork(new URL('node-session.mjs', import.meta.url));
  child.on('exit', (code) => code === 0 || process.exit(1)); // It has printed why.
  return {
    async call(task, argument) {
      child.send({ task, argument });
      const [{ result }] = await once(child, 'message');
      return result;
    },
    async close() {
      child.disconnect();
      await once(child, 'exit');
    },
  };
}

export const launch = () => ({ name: `Node ${process.versions.node}`, open, close() {} });
