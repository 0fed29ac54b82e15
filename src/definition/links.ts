import { compile, pathOf } from './cel/compile.ts';
import { parseTemplate, type TemplatePart } from './cel/template.ts';
import { render, type Scope, textOf } from './expression.ts';
import { setField } from './fields.ts';
import type { Value, Values } from './value.ts';
import type { LinkPart, Links } from './writes.ts';

/** For an expression that is exactly `created.NAME.FIELD`. The database supplies that value, so nothing can be computed from it. */
export function linkIn(expression: string): Exclude<LinkPart, string> | undefined {
  const [variable, created, field, ...deeper] = pathOf(compile(expression).tree) ?? [];
  if (variable !== 'created' || created === undefined || field === undefined) return undefined;

  return deeper.length === 0 ? { created, field } : undefined;
}

function isLink(part: TemplatePart): boolean {
  return 'expression' in part && linkIn(part.expression) !== undefined;
}

function linkPartsOf(template: Value, scope: Scope): LinkPart[] | undefined {
  const parts = typeof template === 'string' ? parseTemplate(template) : [];
  if (!parts.some(isLink)) return undefined;

  return parts.map((part) =>
    'text' in part ? part.text : (linkIn(part.expression) ?? textOf(part.expression, scope)),
  );
}

/** Renders a write's `set`. A field that names a row which an earlier write creates goes into `links`. */
export function splitLinks(set: Values, scope: Scope): { values: Values; links: Links } {
  const values: Values = {};
  const links: Links = {};

  for (const [name, template] of Object.entries(set)) {
    const parts = linkPartsOf(template, scope);
    if (parts) setField(links, name, parts);
    else setField(values, name, render(template, scope));
  }

  return { values, links };
}
