import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the site be served from any folder.
  base: './',
  worker: { format: 'es' },
  // Vite does not look for dependencies in workers, and would reload the page on meeting one.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'] },
});
