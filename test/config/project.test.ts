import { describe, expect, it } from 'vitest';
import { checkProject, formatProblem } from '../../src/config/check.ts';
import { loadProject } from '../../src/config/project.ts';
import { sampleCatalog } from '../definition/sample-context.ts';
import { projectFolder } from './project-folder.ts';

const SETTINGS = 'database: sqlite:shop.db\n';

function workflow(name: string, ...steps: string[]): string {
  const lines = [...steps, '{ id: done, type: end }'].map((step) => `  - ${step}\n`);

  return `name: ${name}\ncollection: customers\nsteps:\n${lines.join('')}`;
}

function problemsIn(files: Record<string, string>): string[] {
  const project = loadProject(projectFolder({ 'countersign.yaml': SETTINGS, ...files }), {});

  return checkProject(project, sampleCatalog, []).map(formatProblem);
}

describe('loading', () => {
  it('fills variables into values, from the environment before .env', () => {
    const dir = projectFolder({
      'countersign.yaml': [
        '# ${ONLY_IN_A_COMMENT}',
        'database: ${DB}',
        'store: "${STORE}/$${KEPT}"',
        'receipts: ${RECEIPTS}',
        'limits: { querySeconds: "${SECONDS}" }',
        'roles: { r: { collections: { c: { can: [], scope: { field: f, operator: Equal, value: "${{ user.id }}" } } } } }',
      ].join('\n'),
      '.env': '\uFEFFSTORE="a: #b ${DB}"\r\nDB=loses\r\nexport RECEIPTS=True\r\nSECONDS = 5\r\n',
    });

    expect(loadProject(dir, { DB: 'x\nurl: y' }).settings).toMatchObject({
      database: 'x\nurl: y',
      store: 'a: #b ${DB}/${KEPT}',
      receipts: true,
      limits: { querySeconds: 5 },
      roles: { r: { collections: { c: { scope: { value: '${{ user.id }}' } } } } },
    });
  });

  it.each([
    [{}, 'There is no countersign.yaml'],
    [{ 'countersign.yaml': SETTINGS, 'countersign.yml': SETTINGS }, 'Keep one'],
    [{ 'countersign.yaml': '\ndatabase: ${DB}' }, 'countersign.yaml:2: The variable DB is not set.'],
    [
      { 'countersign.yaml': `${SETTINGS}reciepts: true` },
      ':2: Unknown key "reciepts". Did you mean "receipts"?',
    ],
    [{ 'countersign.yaml': `${SETTINGS}limits:\n  querySecond: 1` }, 'Did you mean "querySeconds"?'],
    [{ 'countersign.yaml': Buffer.from(`\uFEFF${SETTINGS}`, 'utf16le') }, 'Save it again as UTF-8.'],
    [{ 'countersign.yaml': SETTINGS, '.env': Buffer.from('A=é', 'latin1') }, '.env:1: The file is not UTF-8'],
  ])('refuses broken settings (%#)', (files, message) => {
    expect(() => loadProject(projectFolder(files), {})).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(message) }),
    );
  });

  it.each([
    ['notify: { a: { url: "https://me:hunter2@example.com" } }', 'user name or a password'],
    ['connectors: { a: { url: "https://example.com", headers: { Key: "Bearer\\_hunter2" } } }', 'ASCII'],
    ['connectors: { a: { url: "https://example.com", headers: { Key: "a\\nhunter2" } } }', 'one line'],
  ])('refuses a secret that could never be sent, without quoting it (%#)', (line, reason) => {
    const load = () => loadProject(projectFolder({ 'countersign.yaml': SETTINGS + line }), {});

    expect(load).toThrow(new RegExp(`^(?!.*hunter2)countersign.yaml:2: .*${reason}`, 's'));
  });

  it('finds files in any letter case, and carries on past a broken one', () => {
    const dir = projectFolder({
      'Countersign.YML': SETTINGS,
      'workflows/A.YAML': workflow('A'),
      'workflows/b.yml': 'name: [',
      'workflows/._A.YAML': 'left by an archiver',
      'workflows/notes.txt': 'not a workflow',
    });

    expect(loadProject(dir, {}).workflowFiles).toMatchObject([
      { file: 'workflows/A.YAML', workflow: { name: 'A' }, problems: [] },
      { file: 'workflows/b.yml', workflow: undefined, problems: [{ file: 'workflows/b.yml', line: 1 }] },
    ]);
  });
});

describe('checking', () => {
  it('tests the settings against the database', () => {
    const settings = `${SETTINGS}collections:
  order: {}
  customers:
    hiddenFields: [password_hash, emial, id]
    segments:
      weak: { field: password_hash, operator: Equal, value: x }
roles:
  support:
    collections:
      custmers: { can: [read] }
      "*": { can: [read], scope: { field: country, operator: Equal, value: "\${{ record.id }}" } }
    actions:
      refund: { can: [trigger] }
notify:
  reviews: { url: "https://chat.example.com" }
`;

    expect(problemsIn({ 'countersign.yaml': settings })).toEqual(
      [
        ':3: Unknown collection "order". Did you mean "orders"?',
        ':5: Unknown customers field "emial". Did you mean "email"?',
        ':5: "id" is part of the record\'s id',
        ':7: Unknown customers field "password_hash"',
        ':11: Unknown collection "custmers"',
        ':12: Unknown orders field "country"',
        ':12: Unknown variable "record"',
        ':14: Unknown action "refund"',
        ':16: Unknown inbox "reviews"',
      ].map((text) => expect.stringContaining(`countersign.yaml${text}`)),
    );
  });

  it('keeps hidden fields from workflows', () => {
    const problems = problemsIn({
      'countersign.yaml': `${SETTINGS}collections: { customers: { hiddenFields: [password_hash] } }`,
      'workflows/a.yaml': workflow('A', '{ id: read, type: get-data, fields: [password_hash] }'),
    });

    expect(problems).toEqual([expect.stringContaining('workflows/a.yaml:4: Unknown customers field')]);
  });

  it('finds two files with one name or id', () => {
    const text = `${workflow('A')}id: 0b0e7c6e-58a1-4a43-9d3b-1c2f3a4b5c6d`;

    expect(problemsIn({ 'workflows/a.yaml': text, 'workflows/b.yaml': text })).toEqual([
      expect.stringContaining('workflows/b.yaml:1: workflows/a.yaml is also named "A".'),
      expect.stringContaining('workflows/b.yaml:5: workflows/a.yaml has the same id.'),
    ]);
  });

  it('allows sub-workflows five deep, and no deeper or in a circle', () => {
    const chain = (names: string): Record<string, string> =>
      Object.fromEntries(
        [...new Set(names)].map((name, index) => {
          const child = names[index + 1];
          const steps = child ? [`{ id: child, type: sub-workflow, workflow: ${child} }`] : [];

          return [`workflows/${name}.yaml`, workflow(name, ...steps)];
        }),
      );

    expect(problemsIn(chain('abcdef'))).toEqual([]);
    expect(problemsIn(chain('abcdefg'))).toEqual([expect.stringContaining('a.yaml:4: Sub-workflows nest')]);
    expect(problemsIn(chain('aba'))).toEqual(Array(2).fill(expect.stringContaining('leads back')));
  });

  it('prints a problem on one line', () => {
    expect(formatProblem({ line: 2, message: 'a\r\nb' })).toBe('line 2: a b');
  });
});
