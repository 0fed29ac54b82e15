import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** Each way to change something outside the store, and the only files that may use it. */
const WAYS_OUT = [
  {
    way: "writing to the company's database",
    pattern: /\bwritingAs\b|\bWriter\b|\bImpersonate\b|\.rehearse\(/,
    // A rehearsal's writes are always rolled back.
    only: /^(data\/|effects\/(change|edits?)\.ts|runtime\/(rehearsal\.ts|cases\/))/,
  },
  { way: 'closing a receipt', pattern: /\bcloseReceipt\b/, only: /^(data\/|effects\/recovery\.ts)/ },
  {
    way: "a connection to the company's database",
    pattern: /db\/(driver|\w+\/driver)\.ts'/,
    only: /^(data|db)\/|^cli\/explain\.ts/,
  },
  { way: 'performing a plan', pattern: /\.perform\((recheck)?\)/, only: /^effects\/gate\.ts/ },
  {
    way: 'getting a call ready',
    pattern: /\bprepare\(source\)/,
    only: /^(effects\/call|actions\/effect)\.ts/,
  },
  { way: "running an action's code", pattern: /\baction\.run\(/, only: /^actions\/invoke\.ts/ },
  { way: 'invoking an action', pattern: /invoke\.ts'/, only: /^actions\/effect\.ts/ },
  // The demo's assistant calls Countersign itself.
  { way: "calling a connector's tool", pattern: /\.callTool\(/, only: /^(effects\/tool\.ts|cli\/demo\/)/ },
  // Notices and sign-in links go to Countersign's own users, and carry no record values.
  {
    way: 'sending an email',
    pattern: /\bsendEmail\(|nodemailer/,
    only: /^(mail|effects\/email|notices\/emails|access\/link-emails)\.ts/,
  },
  { way: 'calling Slack', pattern: /\bslackOf\(|@slack\//, only: /^(notices\/slack-|doors\/slack\/)/ },
  // The client and `doctor` call Countersign itself.
  {
    way: 'an HTTP request',
    pattern: /(?<![.\w])fetch\(|\bundici\b(?!:)|\bhttps?\.(request|get)\(|globalThis\.fetch/,
    only: /^(effects\/(http|connectors\/(wire|http-auth))\.ts|cli\/proxy\.ts|notices\/posts\.ts|doors\/client\/|cli\/doctor\/)/,
  },
];

function readSources() {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );

  return new Map(files.map((file) => [file.replaceAll('\\', '/'), readFileSync(`src/${file}`, 'utf8')]));
}

function bypassesIn(sources) {
  return [...sources].flatMap(([file, text]) =>
    WAYS_OUT.filter(({ pattern, only }) => pattern.test(text) && !only.test(file)).map(
      ({ way }) => `${file}: ${way}`,
    ),
  );
}

test("nothing but the gate writes to the company's database or calls out", () =>
  expect(bypassesIn(readSources())).toEqual([]));

test('each way out is still spelled as this test looks for it', () => {
  const texts = [...readSources().values()];

  expect(WAYS_OUT.filter(({ pattern }) => !texts.some((text) => pattern.test(text)))).toEqual([]);
});

test.each([
  'core.database.writingAs(grants).apply(set)',
  'await plan.perform()',
  'await fetch(address, { method: "POST" })',
  'await sendEmail(settings, message)',
  "import { invoke } from '../actions/invoke.ts';",
  'client.callTool(request)',
])('a bypass is found: %s', (code) => expect(bypassesIn(new Map([['runs/new.ts', code]]))).toHaveLength(1));
