import { defineConfig } from 'vite';

/** One script, which the server puts into the page that an assistant's host shows. */
export default defineConfig({
  logLevel: 'warn',
  build: {
    outDir: '../../dist/card',
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: { input: 'main.ts', output: { entryFileNames: 'card.js', codeSplitting: false } },
    license: { fileName: 'third-party-licenses.md' },
  },
});
