// Builds the server into a few files, since Node takes longer to find and open a module than to run it.
// Its dependencies stay as they are installed.
import { readdirSync, rmSync } from 'node:fs';
import { build } from 'vite';
import { quickenSpreads } from './quicken-spreads.mjs';

const PUBLIC = ['index', 'doors/client/index', 'cli/main'];
/** What the benchmarks, the chaos round, the scripts and the tests import from the build. */
const FOR_TOOLS = [
  'access/accounts',
  'access/links',
  'actions/code/company-code',
  'app',
  'audit/log',
  'audit/seal',
  'cli/explain',
  'cli/program',
  'config/json-schemas',
  'config/project',
  'config/secret',
  'data/open',
  'doors/http/openapi',
  'doors/mcp/listing',
  'operations/registry',
  'serve',
  'store/runtimes',
];

for (const name of readdirSync('dist', { recursive: true }))
  if (name.endsWith('.js') && !/^(web|card)\b/.test(name)) rmSync(`dist/${name}`);

await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { external: true },
  build: {
    ssr: true,
    target: 'es2023',
    emptyOutDir: false,
    rolldownOptions: {
      input: Object.fromEntries([...PUBLIC, ...FOR_TOOLS].map((name) => [name, `src/${name}.ts`])),
      // `src/package.ts` finds the package's files from one folder below its root.
      output: { entryFileNames: '[name].js', chunkFileNames: 'part-[name]-[hash].js' },
    },
  },
  plugins: [
    {
      name: 'quicken-spreads',
      generateBundle(_options, files) {
        for (const file of Object.values(files)) file.code = quickenSpreads(file.code);
      },
    },
  ],
});
