import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemaFiles } from '../../src/config/json-schemas.ts';

it.each(Object.entries(jsonSchemaFiles()))(
  'schemas/%s is current (node scripts/schemas.mjs)',
  (name, text) => {
    expect(JSON.parse(readFileSync(`schemas/${name}`, 'utf8'))).toEqual(JSON.parse(text));
  },
);

it.each([
  ['settings', 'countersign.yaml'],
  ['workflow', 'workflows/kyc-review.yaml'],
  ['workflow', 'workflows/refund-order.yaml'],
])('the %s schema accepts %s and refuses an unknown key', (name, file) => {
  const schema = JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8'));
  const isValid = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(schema);
  const data = parse(readFileSync(`examples/demo/${file}`, 'utf8'));

  expect(isValid(data)).toBe(true);
  expect(isValid({ ...data, unknown: 1 })).toBe(false);
});

it('the settings schema takes a variable in the place of text that has a form', () => {
  const schema = JSON.parse(readFileSync('schemas/settings.schema.json', 'utf8'));
  const isValid = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(schema);
  const withToken = (botToken: string) =>
    parse(`{ database: "sqlite:a.db", slack: { botToken: "${botToken}", appToken: xapp-1 } }`);

  expect(isValid(withToken(`\${SLACK_BOT_TOKEN}`))).toBe(true);
  expect(isValid(withToken('xapp-1'))).toBe(false);
});
