import type { Catalog, Collection } from '../definition/catalog.ts';
import type { Mask } from '../definition/masks/mask.ts';
import { likelyPersonalIn } from './likely-personal.ts';
import { type LikelyRelation, likelyRelationsIn } from './likely-relations.ts';
import type { Secrets } from './likely-secrets.ts';
import { STATE_FOLDER } from './state-folder.ts';

const LIKELY_SUBJECT = /customer|client|account|user|order|invoice/i;
/** Wider than what is hidden, since leaving a field out of a first workflow costs nothing. */
const PERHAPS_SECRET = /passw|secret|token|hash|salt|api_?key/i;
const MAX_FIELDS_READ = 5;

/** JSON's quoting is valid YAML, and is used only where a name needs it. */
function quoted(text: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(text) && !/^(true|false|null)$/i.test(text);

  return isPlain ? text : JSON.stringify(text);
}

/** The collection that a first workflow is most likely to be about. */
export function firstCollection(catalog: Catalog): Collection | undefined {
  const collections = [...catalog.collections.values()];
  const likely = collections.filter(({ name }) => LIKELY_SUBJECT.test(name));

  return likely.toSorted((left, right) => right.fields.length - left.fields.length)[0] ?? collections[0];
}

function commented(line: string): string {
  return `# ${line}`;
}

/** Nothing for no lines, and a comment if they all are. */
function under(heading: string, lines: string[]): string[] {
  if (lines.length === 0) return [];

  return [lines.every((line) => line.startsWith('#')) ? commented(heading) : heading, ...lines];
}

function maskLine({ field, mask }: { field: string; mask: Mask }): string {
  const [setting] = Object.entries(mask).map(([key, value]) => ` ${key}: ${value} `);

  return commented(`      ${quoted(field)}: {${setting ?? ''}}`);
}

function relationLine({ name, to, by, isGuess }: LikelyRelation): string {
  const line = `      ${quoted(name)}: { to: ${quoted(to)}, by: [${quoted(by)}] }`;

  return isGuess ? commented(line) : line;
}

/** What looks secret is hidden at once. What looks personal is left to the owner, as lines to take the `# ` from. */
function starterCollections(catalog: Catalog, collection: Collection, secrets: Secrets): string {
  const personal = likelyPersonalIn(catalog);
  const relations = likelyRelationsIn(catalog);
  const entries = [...catalog.collections.keys()].flatMap((name) => {
    const isOwn = (each: { collection: string }): boolean => each.collection === name;
    const hidden = secrets.fields.filter(isOwn).map(({ field }) => quoted(field));

    return under(`  ${quoted(name)}:`, [
      ...(hidden.length > 0 ? [`    hiddenFields: [${hidden.join(', ')}]`] : []),
      ...under('    relations:', relations.filter(isOwn).map(relationLine)),
      ...under('    maskedFields:', personal.filter(isOwn).map(maskLine)),
    ]);
  });
  const example = [`  ${quoted(collection.name)}:`, '    hiddenFields: [password_hash]'].map(commented);
  const notes: [unknown[], string][] = [
    [secrets.fields, 'The hidden fields look like secrets. Take out any that is not one.'],
    [
      relations,
      "The relations follow from the columns' names. Take out any that is wrong, and uncomment a guess that is right.",
    ],
    [
      personal,
      'The masked fields look personal. Uncomment them, and people and assistants see •••• unless their role has "reveal".',
    ],
  ];

  return [
    ...notes.flatMap(([found, note]) => (found.length > 0 ? commented(note) : [])),
    ...under('collections:', entries.length > 0 ? entries : example),
    '#     segments:',
    '#       pending: { field: status, operator: Equal, value: pending }',
  ].join('\n');
}

function starterHiddenCollections({ collections }: Secrets): string {
  if (collections.length === 0) return '';

  return `# These look like tables of secrets, so nobody is offered them. Take out any that is not one.
hiddenCollections: [${collections.map(quoted).join(', ')}]

`;
}

/** The catalog is without the secrets. */
export function starterSettings(
  database: string,
  catalog: Catalog,
  collection: Collection,
  secrets: Secrets,
): string {
  return `# yaml-language-server: $schema=${STATE_FOLDER}/settings.schema.json
# \${NAME} is read from the environment or from .env. "countersign check" tests this file.

database: ${JSON.stringify(database)}

# The address that people and assistants use, once it is not localhost.
# url: https://flows.example.com

# Countersign adds the table countersign_receipts to your database, so that each write happens exactly once across
# crashes. Without it, a write that was cut off waits for a person.
# receipts: false

${starterHiddenCollections(secrets)}# Every table with a key is a collection. Here you can hide or mask fields, and name filters.
${starterCollections(catalog, collection, secrets)}

# A role says which data and actions a user, and so their assistant, may use.
roles:
  admin:
    collections:
      "*": { can: [read, create, create-in-workflow, update, update-in-workflow, delete, delete-in-workflow] }
    actions:
      "*": { can: [trigger, trigger-in-workflow, approve, self-approve] }
  operator:
    collections:
      # Creates and changes records only through a workflow's steps.
      "*": { can: [read, propose, create-in-workflow, update-in-workflow] }

# A rule holds for every change, however it is made. This one has a second person approve past 100 rows a day.
# rules:
#   assistants-daily:
#     on: { write: "*" }
#     when: user.channel == "mcp"
#     budget: { max: 100, per: 1d, by: user.id }
#     approval: { inbox: reviews }

# A run that needs a person waits in one of their team's inboxes.
teams:
  operations:
    inboxes: [reviews]
`;
}

export function starterWorkflow(collection: Collection): string {
  const fields = collection.fields
    .filter(
      ({ name, type, isPrimaryKey }) => isPrimaryKey || (type !== 'Binary' && !PERHAPS_SECRET.test(name)),
    )
    .slice(0, MAX_FIELDS_READ)
    .map(({ name }) => quoted(name));

  return `# yaml-language-server: $schema=../${STATE_FOLDER}/workflow.schema.json
name: First review
description: ${JSON.stringify(`Reads a record of ${collection.name} and asks a person to approve or reject it.`)}
collection: ${quoted(collection.name)}

triggers:
  manual: true
  webhook: false
  # Switch this on to let assistants list and start the workflow.
  mcp: false
  fallbackInbox: reviews

steps:
  - id: read
    type: get-data
    title: Read the record
    fields: [${fields.join(', ')}]

  - id: review
    type: condition
    mode: manual
    title: Review the record
    prompt: Look at the record, then decide.
    options:
      - { answer: Approve, next: approved }
      - { answer: Reject, next: rejected }

  - { id: approved, type: end, title: Approved, output: { decision: approved } }
  - { id: rejected, type: end, title: Rejected, output: { decision: rejected } }
`;
}

/** On the collection's first record. An empty collection can only show that a missing one is refused. */
export function starterTests(collection: Collection, recordId: string | undefined): string {
  const header = `# yaml-language-server: $schema=../${STATE_FOLDER}/test.schema.json
# "countersign test" runs these cases on your database, and rolls every write back.
`;
  const caseOf = (answer: string, end: string): string => `
- name: A person can ${answer.toLowerCase()} a record
  workflow: First review
  record: ${JSON.stringify(recordId)}
  as: { role: operator, team: operations }
  script:
    - { step: review, answer: ${answer} }
  expect:
    path: [read, review, ${end}]
    output: { decision: ${end} }
`;
  if (recordId !== undefined) return header + caseOf('Approve', 'approved') + caseOf('Reject', 'rejected');

  return `${header}# ${JSON.stringify(collection.name)} was empty. A case can add rows of its own under "given".

- name: A record that does not exist is refused
  workflow: First review
  record: "0"
  expect: { status: refused }
`;
}
