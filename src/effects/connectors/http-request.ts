import { stringify } from 'qs';
import type { HttpConnector } from '../../config/connector-settings.ts';
import { mapFields } from '../../definition/fields.ts';
import { isFile } from '../../definition/file.ts';
import { parseNumber } from '../../definition/number.ts';
import { isValues, type Value, type Values } from '../../definition/value.ts';
import type { LoadedFile } from '../../forms/files.ts';
import type { CallIntent } from '../../machine/intent.ts';
import { FinalRefusal } from '../outcome.ts';
import { exactNumber, unquoteExactNumbers } from './exact-json.ts';

const ONE_ASCII_LINE = /^[\t -~]*$/;

export interface HttpRequest {
  method: string;
  headers: Headers;
  body?: string | FormData;
}

function unsendable(why: string): FinalRefusal {
  return new FinalRefusal('unprocessable', `${why} Nothing was sent.`);
}

/** Marks what is at the path as a number. A path leads through each item of a list. */
function withNumberAt(value: Value, path: string[], name: string): Value {
  const [field, ...rest] = path;
  if (value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withNumberAt(item, path, name));
  if (field !== undefined && isValues(value) && Object.hasOwn(value, field))
    return mapFields(value, (item, key) => (key === field ? withNumberAt(item, rest, name) : item));

  const number = field === undefined && typeof value !== 'object' ? parseNumber(String(value)) : undefined;
  if (number) return exactNumber(number.toFixed());

  throw unsendable(`"numbers" names "${name}", and the body has no number there.`);
}

function jsonOf(body: Value, numbers: string[] = []): string {
  const marked = [...new Set(numbers)].reduce(
    (value, name) => withNumberAt(value, name.split('.'), name),
    body,
  );

  return unquoteExactNumbers(JSON.stringify(marked));
}

/** Nested as `lines[0][price]`. Null is an empty field. */
function formOf(body: Value): string {
  if (isValues(body)) return stringify(body);

  throw unsendable('A form needs named fields, and the body has none.');
}

/** A file is one part, under the name that a text would have in its place. */
function multipartOf(body: Value, files: LoadedFile[]): FormData {
  const parts = new FormData();
  const withHandles = JSON.stringify(body, (_, value) => (isFile(value) ? value.fileHandle : value));

  for (const [name, value] of new URLSearchParams(formOf(JSON.parse(withHandles)))) {
    const file = files.find(({ fileHandle }) => fileHandle === value);
    if (file) parts.append(name, new Blob([new Uint8Array(file.buffer)], { type: file.mimeType }), file.name);
    else parts.append(name, value);
  }

  return parts;
}

/** Also sets the content type. JSON keeps one that the connector names, such as `application/vnd.api+json`. */
function encode(
  body: Value,
  { encoding, numbers }: CallIntent['format'] = {},
  headers: Headers,
  files: LoadedFile[],
): string | FormData {
  switch (encoding) {
    case 'form':
      headers.set('content-type', 'application/x-www-form-urlencoded');

      return formOf(body);
    case 'multipart':
      // `fetch` writes it, with the boundary.
      headers.delete('content-type');

      return multipartOf(body, files);
    default:
      if (!headers.has('content-type')) headers.set('content-type', 'application/json');

      return jsonOf(body, numbers);
  }
}

/** The step's headers come last, and null leaves one out. */
export function requestOf(
  key: string,
  intent: CallIntent,
  connector: HttpConnector,
  files: LoadedFile[],
): HttpRequest {
  const { name: method, values, format, keySuffix } = intent;
  const headers = new Headers(connector.headers);
  headers.set('idempotency-key', keySuffix ? `${key}:${keySuffix}` : key);
  const body = values.body === undefined ? undefined : encode(values.body, format, headers, files);

  for (const [name, value] of Object.entries((values.headers ?? {}) as Values)) {
    if (value === null) continue;
    if (typeof value === 'object' || !ONE_ASCII_LINE.test(String(value)))
      throw unsendable(`The header "${name}" must be one line of ASCII text.`);
    if (connector.auth && name.toLowerCase() === 'authorization')
      throw unsendable(`The connector's "auth" sets the header "${name}", so the step cannot.`);

    headers.set(name, String(value));
  }

  return { method, headers, body };
}
