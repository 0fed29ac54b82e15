import { findAction } from '../actions/code/load.ts';
import type { FoundRecord } from '../data/records.ts';
import type { Use } from '../definition/cel/compile.ts';
import { exactUsesOf } from '../definition/cel/row-uses.ts';
import { parseTemplate } from '../definition/cel/template.ts';
import { holds, render, type Scope, textOf } from '../definition/expression.ts';
import { hasEffect, modeOf, titleOf } from '../definition/graph.ts';
import type { Value } from '../definition/value.ts';
import type { Mode } from '../definition/workflow.ts';
import type { CallIntent, Intent } from '../machine/intent.ts';
import type { Answer, Question, Quorum } from '../machine/question.ts';
import { distinct, keyOf, type Reading, type RecordRef, readingsOf } from '../machine/readings.ts';
import type { StepData } from '../machine/step-data.ts';
import { readSegments } from './basis/segments.ts';
import { readIdentities } from './basis/today.ts';
import type { Asking } from './decision.ts';
import { type Drawn, scopeFor, usesIn } from './scope.ts';
import type { ScopeOptions } from './step-results.ts';
import { StepView } from './step-view.ts';

/** What a step decides with: whether it may go ahead, its expressions, and the values that those have drawn on. */
export class StepContext extends StepView {
  /** The question that was asked at this entry, and its answer, once there is one. */
  readonly question: Question | undefined;
  readonly answer: Answer | undefined;
  /** What the step's `approval` comes to. It is set before the step decides. */
  quorum: Quorum | undefined;
  reasoning: string | undefined;
  /** Records that the model saw beyond the step's sources. */
  reasonedOn: RecordRef[] | undefined;
  /** The values that the model was sent. A step that goes by its answer rests on them, and a person's answer does not. */
  consulted: Reading[] = [];
  readonly #drawn: Pick<Drawn, 'live' | 'earlier'>[] = [];

  constructor(...view: ConstructorParameters<typeof StepView>) {
    super(...view);

    const answered = this.entry.context.completedBy === undefined ? {} : this.stored;
    this.question = answered.question;
    this.answer = answered.answer;
    this.drawOn(answered.sources);
  }

  /** With `automaticCompletion: false`, the word of `otherPerson` is the go-ahead after the step. */
  get needsOtherPerson(): boolean {
    const { otherPerson, automaticCompletion, type } = this.step;

    return (
      Boolean(this.quorum?.count) ||
      (otherPerson === true && (automaticCompletion !== false || type === 'end'))
    );
  }

  get mode(): Mode {
    const mode = this.quorum?.count === 0 ? 'auto' : modeOf(this.step);
    // Whoever revises the model's decision wants to make it themselves.
    const overrulesModel = this.step.ai && this.entry.originalStepIndex !== undefined;

    return mode === 'auto' && (overrulesModel || this.needsOtherPerson) ? 'confirm' : mode;
  }

  /** Whether the step may go ahead without asking. */
  get isCleared(): boolean {
    return this.mode === 'auto' || this.answer !== undefined;
  }

  /** What the step leaves with its entry, whatever it decides. */
  get trace(): Pick<
    StepData,
    'sources' | 'asOf' | 'rereadAsOf' | 'votes' | 'shown' | 'shownAsOf' | 'reasoning' | 'reasonedOn'
  > {
    return {
      sources: this.sources,
      asOf: this.asOf,
      rereadAsOf: this.earlier && this.situation.index.ledger.lastOrdinal,
      ...(this.quorum?.count === 0 && this.#waived),
      ...(this.reasoning !== undefined && { reasoning: this.reasoning, reasonedOn: this.reasonedOn }),
    };
  }

  /** An approval that needed nobody binds the effects after it. One with an effect of its own is spent by that. */
  get #waived(): Pick<StepData, 'votes' | 'shown' | 'shownAsOf'> {
    // The number of approvers is the first thing that a step renders.
    const { live = [], earlier = [] } = this.#drawn[0] ?? {};
    const isSpent = hasEffect(this.step) && this.entry.returnTo === undefined;

    return isSpent
      ? { votes: [] }
      : { votes: [], shown: distinct([...earlier, ...live]), shownAsOf: this.asOf };
  }

  /** All that the step has drawn on, however indirectly. */
  get basis(): Reading[] {
    const { stored, entry, question } = this;
    const approved = question?.proposal
      ? this.expected(stored.shown, { ...entry, asOf: stored.shownAsOf })
      : [];

    return [
      ...approved,
      ...this.#drawn.flatMap(({ live, earlier }) => [...earlier, ...live]),
      ...this.consulted,
    ];
  }

  /** What it has drawn on through `record`. */
  get live(): Reading[] {
    return this.#drawn.flatMap(({ live }) => live);
  }

  /** These fields of the step's record, if a step has read them moments ago and this is the first try. */
  justRead(fields: string[]): FoundRecord | undefined {
    const { collection, id } = this.target;
    const source = [...this.results.values()].findLast(
      ({ stepIndex, resultOf, result }) =>
        stepIndex >= this.situation.firstFreshIndex &&
        resultOf?.id === id &&
        resultOf.collection === collection &&
        fields.every((field) => Object.hasOwn(result.values, field)),
    );
    if (!source || this.stored.intent || this.entry.occurrence !== this.entry.stepIndex) return undefined;

    const read = readingsOf({ collection, id }, source.result.values).filter(({ field }) =>
      fields.includes(field),
    );
    this.drawOn([{ collection, id }]);

    return {
      id,
      values: Object.fromEntries(this.expected(read, source).map(({ field, value }) => [field, value])),
    };
  }

  /** The variables that these name. The step rests on them from then on. */
  async use(uses: Use[], options?: ScopeOptions): Promise<{ scope: Scope; drawn: Drawn }> {
    const found = await scopeFor(this, uses, options);
    this.#drawn.push(found.drawn);

    return found;
  }

  scopeOf(template: Value, options?: ScopeOptions): Promise<{ scope: Scope; drawn: Drawn }> {
    return this.use(usesIn(template), options);
  }

  async render(template: Value, options?: ScopeOptions): Promise<Value> {
    return render(template, (await this.scopeOf(template, options)).scope);
  }

  async renderText(template: string, escapeValue = (value: string): string => value): Promise<string> {
    const { scope } = await this.scopeOf(template);

    return parseTemplate(template)
      .map((part) => ('text' in part ? part.text : escapeValue(textOf(part.expression, scope))))
      .join('');
  }

  async holds(expression: string): Promise<boolean> {
    return holds(expression, (await this.use(exactUsesOf(expression))).scope);
  }

  restOn(readings: Reading[]): void {
    this.#drawn.push({ live: [], earlier: readings });
  }

  /** In place of an older reading of the same field. */
  restOnNewer(reading: Reading): void {
    for (const drawn of this.#drawn)
      drawn.earlier = drawn.earlier.filter((each) => keyOf(each) !== keyOf(reading));
    this.restOn([reading]);
  }

  /** Whether the call is of an action that is handed the step's record, with all its fields. */
  isHandedRecord({ name, record }: CallIntent): boolean {
    const action = findAction(this.core.actions, record?.collection ?? '', name);

    return this.step.type === 'trigger-action' && action?.scope !== 'global';
  }

  async ask(question: Omit<Question, 'title' | 'prompt'>, reason?: string): Promise<Asking> {
    const { step } = this;
    const texts = [titleOf(step), step.prompt ?? null];
    // Whoever lets a list be worked off agrees to that list.
    const listed: Use[] = step.type === 'for-each' ? [['steps', step.in, 'count']] : [];
    const { scope } = await this.use([...usesIn(texts), ...listed]);
    const [title, prompt] = texts.map((text) => (text === null ? undefined : String(render(text, scope))));
    const quorum = this.quorum?.count ? this.quorum : undefined;
    // A guideline often asks the person to change the very record that it shows.
    const binds = question.kind !== 'form' || quorum !== undefined;

    return {
      kind: 'ask',
      question: { ...question, title: title ?? '', prompt, quorum },
      reason,
      shown: binds ? await this.#allShown(question.proposal) : undefined,
    };
  }

  async #allShown(proposal: Intent | undefined): Promise<Reading[]> {
    this.consulted = [];

    const readings = [...this.basis, ...this.wayToSubject];
    const written =
      proposal?.type === 'change' ? proposal.writes.filter((write) => write.kind !== 'create') : [];
    const rows = [
      ...readings.filter(({ from }) => from === undefined),
      ...written,
      ...(this.subject ? [this.subject] : []),
    ];

    return distinct([
      ...readings,
      ...(await readSegments(this)),
      ...(await readIdentities(this.records, rows)),
    ]);
  }
}
