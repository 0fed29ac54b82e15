import { findAction } from '../actions/code/load.ts';
import type { FoundRecord } from '../data/records.ts';
import { parseTemplate } from '../definition/cel/template.ts';
import { expressionUses, holds, render, type Scope, textOf, usesOf } from '../definition/expression.ts';
import { hasEffect, modeOf, titleOf } from '../definition/graph.ts';
import type { Value } from '../definition/value.ts';
import type { Mode } from '../definition/workflow.ts';
import { countOwnEffects, distinct } from '../machine/readings.ts';
import type { Answer, Intent, Question, Quorum, Reading, RecordRef, StepData } from '../machine/step-data.ts';
import { readSegments } from './basis/segments.ts';
import type { Asking } from './decision.ts';
import type { Acting, Execution } from './execution.ts';
import { type Drawn, scopeFor } from './scope.ts';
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
  readonly #firstFreshIndex: number;
  readonly #drawn: Drawn[] = [];

  constructor(execution: Execution, acting: Acting) {
    super(execution, acting);
    this.#firstFreshIndex = execution.firstFreshIndex;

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
  get trace(): StepData {
    return {
      sources: this.sources,
      asOf: countOwnEffects(this.open.data),
      ...(this.quorum?.count === 0 && this.#waived),
      ...(this.question && { shown: this.#inherited(this.stored.shown) }),
      ...(this.reasoning !== undefined && { reasoning: this.reasoning, reasonedOn: this.reasonedOn }),
    };
  }

  /** An approval that needed nobody binds the effects after it. One with an effect of its own is spent by that. */
  get #waived(): StepData {
    const isSpent = hasEffect(this.step) && this.entry.returnTo === undefined;

    return { votes: [], shown: isSpent ? undefined : this.#counted };
  }

  /** The values that the number of approvers was computed from, which is the first thing that a step renders. */
  get #counted(): Reading[] {
    const [first] = this.step.approval ? this.#drawn : [];

    return first ? [...first.earlier, ...first.live] : [];
  }

  /** A person is shown all that went into a proposal, results of earlier steps too. */
  get basisOfProposal(): Reading[] {
    return distinct([
      ...this.#drawn.flatMap(({ live, earlier }) => [...earlier, ...live]),
      ...this.#approved(),
    ]);
  }

  /** Where nobody was asked, results of earlier steps stay snapshots, and only `record` must still hold. */
  get basisOfEffect(): Reading[] {
    return distinct([...this.#drawn.flatMap(({ live }) => live), ...this.#approved()]);
  }

  #approved(): Reading[] {
    return this.question ? this.#inherited([...(this.stored.shown ?? []), ...(this.stored.basis ?? [])]) : [];
  }

  #inherited(readings: Reading[] = []): Reading[] {
    return readings.map((reading) => this.asRunLeftIt(reading, this.stored.asOf));
  }

  /** These fields of the step's record, if a step has read them moments ago and this is the first try. */
  justRead(fields: string[]): FoundRecord | undefined {
    const { collection, id } = this.target;
    const source = [...this.results.values()].findLast(
      ({ stepIndex, resultOf, result }) =>
        stepIndex >= this.#firstFreshIndex &&
        resultOf?.id === id &&
        resultOf.collection === collection &&
        fields.every((field) => Object.hasOwn(result.values, field)),
    );
    if (!source || this.stored.intent || this.entry.context.reason) return undefined;

    const current = (field: string): Value =>
      this.asRunLeftIt({ collection, id, field, value: source.result.values[field] ?? null }, source.asOf)
        .value;
    this.drawOn([{ collection, id }]);

    return { id, values: Object.fromEntries(fields.map((field) => [field, current(field)])) };
  }

  /** The variables that a template names. The step rests on them from then on. */
  async scopeOf(template: Value, options?: ScopeOptions): Promise<{ scope: Scope; drawn: Drawn }> {
    const found = await scopeFor(this, usesOf(template), options);
    this.#drawn.push(found.drawn);

    return found;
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

  /** In place of an older reading of the same field. */
  restOn(reading: Reading): void {
    this.#drawn.push({ live: [], earlier: [reading] });
  }

  /** The question for an action that its user may not run unapproved. */
  async askToApprove(proposal: Intent): Promise<Asking> {
    const { name, record } = proposal.type === 'call' ? proposal : {};
    const isGlobal = findAction(this.core.actions, record?.collection ?? '', name ?? '')?.scope === 'global';
    // The action is handed the whole record, so all of it is what the approver agrees to.
    if (!isGlobal) this.#drawn.push((await scopeFor(this, [['record']])).drawn);

    return this.ask({ kind: 'approval', proposal }, 'needs-approval');
  }

  async holds(expression: string, options?: ScopeOptions): Promise<boolean> {
    return holds(expression, (await scopeFor(this, expressionUses(expression), options)).scope);
  }

  async ask(question: Omit<Question, 'title' | 'prompt'>, reason?: string): Promise<Asking> {
    const texts = [titleOf(this.step), this.step.prompt ?? null];
    const { scope, drawn } = await scopeFor(this, usesOf(texts));
    const [title, prompt] = texts.map((text) => (text === null ? undefined : String(render(text, scope))));
    // A guideline often asks the person to change the very record that it shows.
    const shown =
      question.kind === 'form' && !this.quorum
        ? undefined
        : [...this.#counted, ...drawn.earlier, ...drawn.live, ...(await readSegments(this))];
    const quorum = this.quorum?.count ? this.quorum : undefined;

    return {
      kind: 'ask',
      question: { ...question, title: title ?? '', prompt, quorum },
      reason,
      shown: shown && distinct(shown),
    };
  }
}
