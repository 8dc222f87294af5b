// The address holds the view and its settings, as in `#warp?warp=lens&zoom=2`. They are in the
// fragment, which a browser never sends to a server.
import { useEffect, useState } from 'preact/hooks';

import type { Changes } from './form.js';

/** Browsers limit how often a page may rewrite its address. */
const WRITE_DELAY_MS = 200;

export const hashOf = (page: string, query: string) => `#${page}${query && `?${query}`}`;

function read(url: string) {
  const [page, ...rest] = new URL(url).hash.slice(1).split('?');
  return { page, query: rest.join('?') };
}

export function useAddress() {
  const [address, setAddress] = useState(() => read(location.href));
  useEffect(() => {
    addEventListener('hashchange', ({ newURL }) => {
      setAddress(read(newURL));
    });
  }, []);

  function change(changes: Changes) {
    setAddress(({ page, query }) => {
      const settings = new URLSearchParams(query);
      for (const [key, value] of Object.entries(changes)) settings.set(key, String(value));
      return { page, query: settings.toString() };
    });
  }
  return { address, change };
}

/** Shows `hash` in the address bar, in place of whatever `address` was read from. */
export function useShownHash(hash: string, address: object): void {
  useEffect(() => {
    const before = location.hash;
    const timer = setTimeout(() => {
      // The visitor may have moved on a moment before this effect is cleaned up.
      if (location.hash === before) history.replaceState(null, '', hash);
    }, WRITE_DELAY_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [hash, address]);
}
