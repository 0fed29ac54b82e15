import type { z } from 'zod';
import { FUNCTIONS, METHODS } from '../cel/functions.ts';
import { ALL_OPERATORS } from '../filter.ts';
import { FORM_TYPES, formFieldSchema } from '../form-schema.ts';
import { kindOf, type StepType, stepSchema } from '../kinds/all.ts';
import { ANY, ENDINGS } from '../test-case.ts';
import { EXAMPLE_TESTS, EXAMPLE_WORKFLOW } from './example.ts';

function lineOn(type: StepType): string {
  const { keys, mode, brief } = kindOf({ type });
  const schema = stepSchema.options.find(({ shape }) => shape.type.value === type);
  const shape: Record<string, z.ZodType> = schema?.shape ?? {};
  const own = Object.keys(keys).map((key) => (shape[key]?.safeParse(undefined).success ? `${key}?` : key));
  const usual = 'fixed' in mode ? undefined : mode.default;

  return `- ${type}(${own.join(', ')})${typeof usual === 'string' && usual !== 'auto' ? ` [${usual}]` : ''}: ${brief}`;
}

/** The language in brief, with these kinds of step. */
export function languageWith(types: StepType[]): string {
  return `# Workflows
A workflow is YAML: name, description, collection (of the record that it runs on; leave it out for none), inputs (a FORM), segments, teams, steps. A run begins at the first step and goes on to the one below, or to next. Every path ends at an end step. An example, on made-up tables:

${EXAMPLE_WORKFLOW}

## Any step
id, type, title, prompt, next. mode: auto goes ahead, confirm asks the starter's side first, manual leaves it to a person. approval: {inbox, roles?, count?} waits for so many people other than the starter (count 0 asks nobody, in auto mode). onDecline: STEP (default: abort). due: 2d with onOverdue: STEP. remind: 4h. escalate: {after, inbox?, roles?}. calendar counts these in working time. retry: {times, after}, onError: STEP. assistantMayAnswer: true. A step that writes or calls takes require: {that, message, otherwise: STEP}, checked as it writes, on today's rows and queries. If something that people were shown changes before the write, it is read again and they are asked again.

## Kinds of step, with their keys and [default mode, if not auto]
${types.map(lineOn).join('\n')}

## Values
FORM maps names to {${Object.keys(formFieldSchema.shape).join(', ')}, of}. Types: ${FORM_TYPES.join(', ')}. A record needs collection, and its value is the id; a list needs of: FORM.
FILTER is {field, operator, value} or {aggregator: And|Or, conditions: [...]}. A field may be relation:field. Has and HasNone take a relation, and a FILTER as value. Operators: ${ALL_OPERATORS.join(' ')}.
Expressions are CEL: bare in when and require.that, elsewhere \${{ ... }}. Quote one that is inside { } or [ ] or contains ": ". Names: record, steps (steps["an-id"] with a dash), inputs, user.email, now, item. Numbers are exact decimals. Today is format(now, "yyyy-MM-dd"). Dates compare: now - record.created > duration("720h"). Functions: ${[...FUNCTIONS.keys()].join(' ')}. Methods: ${[...METHODS.keys()].join(' ')}.

# Tests
A YAML list of cases, run on the real database as the person you act for, and rolled back. Use the id of a record that exists, and pin with given what the case depends on.

${EXAMPLE_TESTS}

Keys: name, record, inputs, now (an ISO time), given (rows by collection and id, changed or added), script, expect. The script has a line for each question, call and wait, in order: {step} with confirm, answer or values for a question (approvers: how many it must need); returns: {} or fails: TEXT for an email or a call (sends: values that it must have); after: 2d to pass time; given for rows that change while it waits. A question that is put again needs a second line. expect: status (${ENDINGS.join(', ')}), path, error, output (the whole of it; "${ANY}" matches any value), records (some fields of each; null for a deleted row), created: {COLLECTION: [some fields of each row]}.`;
}
