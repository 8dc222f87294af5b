// A module of its own, so that fflate builds its tables, which takes milliseconds, only if needed.
export { gunzipSync } from 'fflate';
