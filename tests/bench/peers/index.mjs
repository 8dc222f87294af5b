// A peer is a module with `ways(row, inputs, defer)`, and `start(threads)` if it needs one. `ways`
// yields each way in which the library can do the row, as `{ run, loose? }`: `run` goes from plain
// arrays to a fresh plain array, `loose` marks a filter that is only alike, and `defer` takes
// clean-up.
import manifest from '../package.json' with { type: 'json' };

const PEERS = {
  'onnxruntime-web': { npm: 'onnxruntime-web', load: () => import('./onnxruntime.mjs') },
  'TensorFlow.js': { npm: '@tensorflow/tfjs-backend-wasm', load: () => import('./tfjs.mjs') },
  'OpenCV.js': { npm: '@techstark/opencv-js', load: () => import('./opencv.mjs') },
  pica: { npm: 'pica', load: () => import('./pica.mjs') },
  'wasm-vips': { npm: 'wasm-vips', load: () => import('./vips.mjs') },
};

/** On several threads, onnxruntime-web is the only peer. */
export async function startPeers(threads) {
  const peers = {};
  for (const name of threads > 1 ? ['onnxruntime-web'] : Object.keys(PEERS)) {
    peers[name] = await PEERS[name].load();
    await peers[name].start?.(threads);
  }
  return peers;
}

export const versionsOf = (peers) =>
  Object.keys(peers).map((name) => `${name} ${manifest.dependencies[PEERS[name].npm]}`);
