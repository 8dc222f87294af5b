/** Starts the package and runs one operator. */
export async function probe({ init, resize, info }, options) {
  await init(options);
  const { data } = resize(
    { data: new Float32Array([0, 4]), dims: [2] },
    { sizes: [4], mode: 'linear' },
  );
  return { resized: Array.from(data), threads: info().threads };
}

export const refusalOf = (promise) =>
  promise.then(
    () => 'not refused',
    ({ name, code, message }) => ({ name, code, message }),
  );
