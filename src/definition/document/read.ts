import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml';
import type { z } from 'zod';
import type { Path } from '../cel/template.ts';
import { Exact, parseNumber, toJsonNumber } from '../number.ts';
import { expand, MAX_YAML_ALIASES } from './expand.ts';
import { pastingProblem } from './pasting.ts';
import type { Finding, Problem } from './problem.ts';
import { validate } from './schema-findings.ts';
import { parseSyntax } from './syntax.ts';

const MAX_PROBLEMS = 100;

type Complaint = Omit<Problem, 'line'>;

/** May change a text value in place, before the schema sees it. */
export type TextRewriter = (scalar: Scalar<unknown>) => Complaint[];

/** What JavaScript's numbers would alter (long digits, a leading zero, infinity) stays text. */
function exactValue(source: string): number | string {
  if (/^[+-]?0\d/.test(source)) return source;

  const number = /^0[xo]\w{1,64}$/.test(source) ? new Exact(source) : parseNumber(source);

  return number ? toJsonNumber(number) : source;
}

/** Whether the value is one that a field is set to, or compared with. That field may hold text. */
function isForField(ancestors: readonly unknown[]): boolean {
  const [grandparent, parent] = ancestors.filter(isPair).slice(-2);
  const keyOf = (pair?: Pair): unknown => isScalar(pair?.key) && pair.key.value;
  if (keyOf(grandparent) === 'set' && ancestors.at(-1) === parent) return true;

  const operator = keyOf(parent) === 'value' && ancestors.findLast(isMap)?.get('operator');

  return typeof operator === 'string' && /(Equal|In|With|Contains|Like)$|^Includes/.test(operator);
}

function refusedKeys(map: YAMLMap): { key: Scalar; message: string }[] {
  const seen = new Set<unknown>();

  return map.items.flatMap(({ key }) => {
    if (!isScalar(key)) return [];
    if (key.value === '__proto__') return [{ key, message: 'A key cannot be named "__proto__".' }];
    if (seen.has(key.value)) return [{ key, message: `The key "${key.value}" is written twice.` }];
    seen.add(key.value);

    return [];
  });
}

function prepare(document: Document, lines: LineCounter, rewrite?: TextRewriter): Problem[] {
  const problems: Problem[] = [];
  const report = (node: Node, complaint: Complaint): void => {
    problems.push({ line: lines.linePos(node.range?.[0] ?? 0).line, ...complaint });
  };
  const anchors = new Set<string | undefined>();
  let aliases = 0;

  visit(document, {
    Seq(_, list) {
      anchors.add(list.anchor);
    },
    Map(_, map) {
      anchors.add(map.anchor);
      for (const { key, message } of refusedKeys(map)) report(key, { message });
    },
    Scalar(place, scalar, ancestors) {
      anchors.add(scalar.anchor);
      if (place === 'key') return;

      const isRespelt = /number|boolean/.test(typeof scalar.value) && String(scalar.value) !== scalar.source;
      if (isRespelt && isForField(ancestors)) scalar.value = scalar.source;
      if (typeof scalar.value === 'number') scalar.value = exactValue(scalar.source ?? '');
      if (typeof scalar.value !== 'string') return;
      for (const complaint of rewrite?.(scalar) ?? []) report(scalar, complaint);
    },
    Alias(_, alias) {
      aliases += 1;

      if (aliases > MAX_YAML_ALIASES) {
        report(alias, { message: `The file has more than ${MAX_YAML_ALIASES} aliases.` });
        return visit.BREAK;
      }
      if (!anchors.has(alias.source)) {
        report(alias, {
          message: 'This alias has no anchor.',
          suggestion: 'Quote a value that starts with *.',
        });
      }

      return undefined;
    },
  });

  return problems;
}

/** Where the path leads, or the nearest place above it that exists. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;

  for (const part of path) {
    if (isAlias(node)) break;

    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part)
      : undefined;
    node = isSeq(node) ? node.items[Number(part)] : pair?.value;

    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }

  return offset;
}

function toProblems(findings: Finding[], document: Document | undefined, lines: LineCounter): Problem[] {
  return findings
    .slice(0, MAX_PROBLEMS)
    .map(({ path, severity, message, suggestion }) => ({
      line: document ? lines.linePos(offsetOf(document, path)).line : 1,
      ...(severity === 'warning' ? { severity } : {}),
      message,
      ...(suggestion === undefined ? {} : { suggestion }),
    }))
    .sort((left, right) => left.line - right.line);
}

function readAsItIs<Output>(
  text: string,
  schema: z.ZodType<Output>,
  rewrite?: TextRewriter,
): { value?: Output; problems: Problem[] } {
  const lines = new LineCounter();
  const document = parseSyntax(text, lines);
  if ('message' in document) return { problems: [document] };

  const problems = prepare(document, lines, rewrite);
  if (problems.length > 0) return { problems: problems.slice(0, MAX_PROBLEMS) };

  const expanded = expand(document);
  if ('message' in expanded) return { problems: [expanded] };

  const { value, findings } = validate(schema, expanded.data);

  return { value, problems: toProblems(findings, document, lines) };
}

export function readDocument<Output>(
  text: string,
  schema: z.ZodType<Output>,
  rewrite?: TextRewriter,
): { value?: Output; problems: Problem[] } {
  const read = readAsItIs(text, schema, rewrite);
  if (read.problems.length === 0) return read;

  const cause = pastingProblem(text, read.problems, (mended) => readAsItIs(mended, schema, rewrite).problems);

  return cause ? { problems: [cause] } : read;
}

/** Gives each finding about a file's data its line in that file, which is parsed once for them all. */
export function locatorOf(text: string): (findings: Finding[]) => Problem[] {
  const lines = new LineCounter();
  const document = parseSyntax(text, lines);

  return (findings) => toProblems(findings, 'message' in document ? undefined : document, lines);
}

export function locate(text: string, findings: Finding[]): Problem[] {
  return findings.length === 0 ? [] : locatorOf(text)(findings);
}
