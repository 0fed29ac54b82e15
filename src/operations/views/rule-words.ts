import { counted } from '../../definition/counts.ts';
import { type Rule, type Target, type Verb, verbOf } from '../../definition/rules.ts';

const either = new Intl.ListFormat('en', { type: 'disjunction' });

const UNITS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week' };

const DOINGS: Record<Verb, [doing: string, anything: string]> = {
  create: ['creating a record of', 'any collection'],
  update: ['changing a record of', 'any collection'],
  delete: ['deleting a record of', 'any collection'],
  write: ['creating, changing or deleting a record of', 'any collection'],
  action: ['running', 'any action'],
  connector: ['calling', 'any connector'],
  email: ['sending', 'an email'],
};

function doingOf(target: Target): string {
  const { verb, name } = verbOf(target);
  const [doing, anything] = DOINGS[verb];
  const fields = target.fields ? `, if that touches ${either.format(target.fields)},` : '';

  return `${doing} ${name === '*' ? anything : name}${fields}`;
}

function consequenceOf({ approval }: Rule): string {
  if (!approval) return 'is refused';

  const { inbox, count = 1, roles } = approval;
  const people =
    typeof count === 'string' ? `as many people as ${count} gives` : counted(count, 'person', 'people');

  return `needs the approval of ${people} with the inbox ${inbox}${roles ? ` and the role ${either.format(roles)}` : ''}`;
}

function windowOf(per: string): string {
  const unit = UNITS[per.slice(-1)];

  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(
    Number(per.slice(0, -1)),
  );
}

/** The rule as one sentence. */
export function wordsOf(rule: Rule): string {
  const { on, when, budget } = rule;
  const doing = either.format(on.map(doingOf)).replaceAll(',,', ',');
  const parts = [
    doing.charAt(0).toUpperCase() + doing.slice(1),
    consequenceOf(rule),
    when && `when ${when}`,
    budget &&
      `once ${budget.sum ? `the sum of ${budget.sum}` : 'their number'} would pass ${budget.max} within ${windowOf(budget.per)}`,
    budget?.by && `for one ${budget.by === 'user.id' ? 'user' : budget.by}`,
  ];

  return `${parts.filter(Boolean).join(' ')}.`;
}
