// What an engine does on request. Arguments and results are JSON, so they can cross to a browser.
import { startPeers, versionsOf } from '../peers/index.mjs';
import { CHECKS } from './checks.mjs';
import { timeFirstCall, timeRow } from './operators.mjs';

/** @param tw The package, as this engine imports it. */
export function tasks(tw) {
  let settings;

  const scoped = (task) => async (argument) => {
    const cleanUps = [];
    try {
      return await task({ ...settings, tw, defer: (step) => cleanUps.push(step) }, argument);
    } finally {
      for (const step of cleanUps) await step();
    }
  };

  return {
    async start({ threads, withPeers, budgetMs }) {
      await tw.init({ threads });
      if (tw.info().threads !== threads) throw new Error(`Cannot run on ${threads} threads here`);
      settings = { budgetMs, peers: withPeers ? await startPeers(threads) : {} };
    },
    versions: () => versionsOf(settings.peers),
    timeRow: scoped(timeRow),
    timeFirstCall: scoped(timeFirstCall),
    check: scoped((context, index) => CHECKS[index].measure(context)),
  };
}
