import type { ActionsBlock, InputBlock, InputBlockElement, KnownBlock, ModalView } from '@slack/web-api';
import type { z } from 'zod';
import type { Value, Values } from '../../definition/value.ts';
import { linkButton, MAX_TEXT_LENGTH, paragraph, plain, shortened } from '../../notices/slack-api.ts';
import type { form } from '../../operations/declared/fields.ts';
import type { TaskRef } from '../../store/waits.ts';

// The ids of a dialog's input blocks. Slack gives each element a new id, and so carries no entry into the next dialog.
export const DECISION = 'decision';
export const CODE = 'code';
const COMMENT = 'comment';
const FIELD = 'field ';

export const YES = 'yes';
export const DECLINE = 'decline';

// Slack's limits.
const MAX_BLOCKS = 100;
const MAX_OPTIONS = 100;
const MAX_RADIO_BUTTONS = 10;
const MAX_OPTION_LENGTH = 75;
const MAX_VALUE_LENGTH = 150;
const MAX_LABEL_LENGTH = 2000;

const TEXT_PIECES = new RegExp(`[^]{1,${MAX_TEXT_LENGTH / 2}}(?=\\n|$)|[^]{1,${MAX_TEXT_LENGTH / 2}}`, 'gu');

type Form = z.output<typeof form>;
type Choice = { value: string; label: string };

/** What a dialog carries from the click that opened it. */
export interface Visit {
  task: TaskRef;
  channel: string | null;
}

/** A task or a request, as one person is shown it. */
export interface Question {
  stepIndex: number;
  isAskedAgain: boolean;
  paragraphs: string[];
  whyNot?: string;
  answers: (Choice & { answer?: string })[];
  form?: Form;
  suggested?: Values;
  /** It has a part that only the web app can show. */
  needsWebApp: boolean;
}

export interface Reply {
  confirm: boolean;
  answer?: string;
  values?: Values;
  comment?: string;
}

/** By the id of each input. */
export type Typed = Map<string, string>;

function dialog(blocks: KnownBlock[], submit?: { label: string; visit: Visit }): ModalView {
  return {
    type: 'modal',
    title: plain('Countersign'),
    close: plain('Close'),
    blocks,
    ...(submit && { submit: plain(submit.label), private_metadata: JSON.stringify(submit.visit) }),
  };
}

function linkTo(url: string, label = 'Open in Countersign'): ActionsBlock {
  return { type: 'actions', elements: [linkButton(label, url)] };
}

function input(id: string, label: string, element: InputBlockElement, optional = true): InputBlock {
  return {
    type: 'input',
    block_id: id,
    label: plain(shortened(label, MAX_LABEL_LENGTH)),
    element: element,
    optional,
  };
}

export function messageDialog(text: string, link?: string): ModalView {
  return dialog([paragraph(text), ...(link ? [linkTo(link)] : [])]);
}

export function linkingDialog(visit: Visit, accountUrl: string): ModalView {
  const why =
    'Your Slack account is not linked to an enabled Countersign account, so your click decided nothing. ' +
    'Open Account, press "Link Slack", and enter the code here.';

  return dialog(
    [
      paragraph(why),
      linkTo(accountUrl, 'Open Account'),
      input(CODE, 'Code', { type: 'plain_text_input' }, false),
    ],
    { label: 'Link', visit },
  );
}

function textOf(value: Value | undefined): string {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

function choicesOf({ type, enum: values }: Form[string]): Choice[] | undefined {
  if (values) return values.map(String).map((value) => ({ value, label: value }));

  return type === 'boolean'
    ? [
        { value: 'true', label: 'Yes' },
        { value: 'false', label: 'No' },
      ]
    : undefined;
}

function picker(choices: Choice[], initial?: string): InputBlockElement {
  const options = choices.map(({ value, label }) => ({ value, text: plain(label) }));
  const content = { options, initial_option: options.find(({ value }) => value === initial) };

  return options.length > MAX_RADIO_BUTTONS
    ? { type: 'static_select', ...content }
    : { type: 'radio_buttons', ...content };
}

/** None is required here, since a decline needs none. The operation reads them. */
function fieldInput(name: string, field: Form[string], suggested: Value | undefined): InputBlock {
  const initial = textOf(suggested ?? field.default);
  const choices = choicesOf(field);
  const hint = [
    field.required && 'Needed, unless you decline.',
    field.type === 'date' && 'As 2030-12-31.',
    field.description,
  ]
    .filter(Boolean)
    .join(' ');
  const element = choices
    ? picker(choices, initial)
    : {
        type: 'plain_text_input' as const,
        initial_value: initial || undefined,
        multiline: initial.includes('\n'),
      };

  return {
    ...input(FIELD + name, field.label || name, element),
    ...(hint && { hint: plain(shortened(hint, MAX_LABEL_LENGTH)) }),
  };
}

function fitsPicker(choices: Choice[] = []): boolean {
  return (
    choices.length <= MAX_OPTIONS &&
    choices.every(
      ({ value, label }) =>
        label !== '' && label.length <= MAX_OPTION_LENGTH && value.length <= MAX_VALUE_LENGTH,
    )
  );
}

function fitsInputs({ answers, form = {}, suggested = {} }: Question): boolean {
  return (
    fitsPicker(answers) &&
    Object.entries(form).every(
      ([name, field]) =>
        !['file', 'list'].includes(field.type) &&
        name.length <= MAX_VALUE_LENGTH &&
        fitsPicker(choicesOf(field)) &&
        textOf(suggested[name] ?? field.default).length <= MAX_TEXT_LENGTH,
    )
  );
}

/** Nobody answers here what they have not been shown whole. */
export function questionDialog(question: Question, visit: Visit, link: string): ModalView {
  const { paragraphs, whyNot = '', answers, form = {}, suggested = {} } = question;
  const shown = [...paragraphs, whyNot].flatMap((text) => text.match(TEXT_PIECES) ?? []).map(paragraph);
  const inputs = [
    ...Object.entries(form).map(([name, field]) => fieldInput(name, field, suggested[name])),
    input(DECISION, 'Your answer', picker(answers), false),
    input(COMMENT, 'Comment', { type: 'plain_text_input', multiline: true, max_length: 2000 }),
  ];
  const blocks = [...shown, linkTo(link), ...(answers.length > 0 ? inputs : [])];

  if (question.needsWebApp || !fitsInputs(question) || blocks.length > MAX_BLOCKS)
    return messageDialog(
      `${paragraphs[0]}\nThis task holds more than Slack can show. Answer it in Countersign.`,
      link,
    );

  return dialog(blocks, answers.length > 0 ? { label: 'Send', visit } : undefined);
}

/** A suggestion that was left as it is keeps its type. An empty field that had none is left out. */
function valuesOf({ form = {}, suggested = {} }: Question, typed: Typed): Values {
  const entries = Object.keys(form).flatMap((name): [string, Value][] => {
    const text = typed.get(FIELD + name) ?? '';
    if (!Object.hasOwn(suggested, name)) return text === '' ? [] : [[name, text]];

    return [[name, text === textOf(suggested[name]) ? (suggested[name] ?? null) : text || null]];
  });

  return Object.fromEntries(entries);
}

/** Nothing, if no answer was chosen. Whether it may be given is the operation's to say. */
export function replyOf(question: Question, typed: Typed): Reply | undefined {
  const decision = typed.get(DECISION);
  const comment = typed.get(COMMENT)?.trim() || undefined;
  if (!decision) return undefined;
  if (decision === DECLINE) return { confirm: false, comment };

  const answer = question.answers.find(({ value }) => value === decision)?.answer;

  return { confirm: true, answer, values: question.form && valuesOf(question, typed), comment };
}
