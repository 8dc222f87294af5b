// Jobs that are large enough to be shared among threads, with lengths that do not divide evenly.
function noise(Elements, dims, low, high) {
  const data = new Elements(dims.reduce((a, b) => a * b));
  for (let i = 0; i < data.length; i++) {
    data[i] = low + ((high - low) * (Math.imul(i, 0x9e3779b1) >>> 0)) / 2 ** 32;
  }
  return { data, dims };
}

function jobs() {
  const planes = noise(Float32Array, [1, 3, 541, 963], 0, 1);
  const pixels = noise(Uint8Array, [1081, 1921, 4], 0, 256);
  const grid = noise(Float32Array, [1, 499, 701, 2], -1.05, 1.05);
  const axes = [2, 3];
  return {
    enlarge: ['resize', [planes], { sizes: [1081, 1919], axes, mode: 'linear' }],
    shrink: ['resize', [planes], { sizes: [223, 225], axes, mode: 'cubic', antialias: true }],
    pillow: ['resize', [pixels], { sizes: [721, 1279], like: 'pillow', mode: 'lanczos' }],
    gradient: ['resizeGrad', [planes], { inputDims: [1, 3, 99, 99], sizes: [541, 963], axes }],
    warp: ['gridSample', [planes, grid], { mode: 'cubic', paddingMode: 'reflection' }],
    upsample: ['nearestUpsample', [planes], { scales: [1, 1, 2, 2] }],
    tile: ['tile', [pixels], { repeats: [2, 1, 1] }],
  };
}

async function digestOf({ data }) {
  const digest = await crypto.subtle.digest('SHA-256', data.slice());
  return new BigUint64Array(digest).join();
}

/** A digest of each job's result, from plain tensors and from resident ones. */
export async function digests(tensorwarp, threads) {
  await tensorwarp.init({ threads });
  const { heapBytes } = tensorwarp.info();
  const results = {};
  for (const [name, [op, inputs, options]] of Object.entries(jobs())) {
    const resident = inputs.map(({ data, dims }) => {
      const tensor = tensorwarp.alloc(data instanceof Uint8Array ? 'uint8' : 'float32', dims);
      tensor.data.set(data);
      return tensor;
    });
    // Nothing is disposed of, so that the heap keeps growing under the workers.
    results[name] = [
      await digestOf(tensorwarp[op](...inputs, options)),
      await digestOf(tensorwarp[op](...resident, { ...options, out: 'resident' })),
    ];
  }
  const now = tensorwarp.info();
  return { results, threads: now.threads, heapGrew: now.heapBytes > heapBytes };
}
