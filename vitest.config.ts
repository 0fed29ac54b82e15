import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    // Files share a process, so that the server's modules load once. Each cleans up after itself.
    isolate: false,
    setupFiles: ['test/support/each-file.ts'],
    // These only end a test that hangs, so they leave room for a machine that is slow and busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    // One more than two cores, since tests often wait for a timer or another process.
    maxWorkers: 3,
  },
});
