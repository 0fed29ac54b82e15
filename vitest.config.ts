import { defineConfig } from 'vitest/config';

/** A file belongs to the first project that names it. */
const FILES = {
  pure: [
    'test/{config,machine}/*.test.ts',
    'test/definition/!(bpmn-run|written-numbers).test.ts',
    'test/{gate,layers}.test.ts',
    'test/data/{ids,integers}.test.ts',
    'test/steps/retry-after.test.ts',
    'test/web/{editor-model,rule-model,numbers}.test.ts',
  ],
  browser: ['test/web/*.test.ts', 'test/jobs/web.test.ts', 'test/oauth/browser.test.ts'],
  databases: ['test/{data,released,store}/*.test.ts'],
  server: ['test/**/*.test.ts'],
};

const projects = Object.entries(FILES).map(([name, include], position) => ({
  test: {
    name,
    include,
    exclude: Object.values(FILES).slice(0, position).flat(),
    setupFiles: name === 'pure' ? [] : ['test/support/each-file.ts'],
    // Files share a process, so that the server's modules load once. Each cleans up after itself.
    isolate: false,
    experimental: { fsModuleCache: true },
    // With a larger young generation, less time goes into collecting garbage.
    execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=64'],
    // These only end a test that hangs, so they leave room for a machine that is slow and busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
}));

export default defineConfig({
  test: {
    projects,
    globalSetup: ['test/support/global-setup.ts'],
    // One more than two cores, since tests often wait for a timer or another process.
    maxWorkers: 3,
  },
});
