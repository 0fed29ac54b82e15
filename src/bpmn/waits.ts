import { dueMs } from '../definition/graph.ts';
import { duration } from '../definition/kinds/common-keys.ts';
import type { StepOf } from '../definition/workflow.ts';
import { describe, type Element, moddle, refusal } from './model.ts';
import { editedText, forXml } from './saved.ts';
import { CANNOT_IMPORT } from './supported.ts';

type Wait = StepOf<'wait'>;

const ISO_DURATION = /^P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/;
const UNITS = ['w', 'd', 'h', 'm', 's'];

function formal(body: string | undefined): Element | undefined {
  return body === undefined ? undefined : moddle.create('bpmn:FormalExpression', { body: forXml(body) });
}

/** `3d` is `P3D`, and `3h` is `PT3H`. */
function toIso(duration: string): string {
  return `${/[dw]$/.test(duration) ? 'P' : 'PT'}${duration.toUpperCase()}`;
}

export function timerOf(step: Wait, id: string): Element {
  return moddle.create('bpmn:TimerEventDefinition', {
    id,
    timeDuration: formal(step.for && toIso(step.for)),
    timeDate: formal(step.until),
  });
}

/** `P1DT12H` is `36h`. Months and years have no fixed length, so they give nothing. */
export function durationOf({ timeDuration }: Element): string | undefined {
  const counts = ISO_DURATION.exec(timeDuration?.body?.trim() ?? '')?.slice(1) ?? [];
  const parts = UNITS.flatMap((unit, index) => (Number(counts[index]) ? `${counts[index]}${unit}` : []));
  const unit = parts.at(-1)?.slice(-1);
  const total = parts.reduce((sum, part) => sum + dueMs(part), 0);

  return duration.safeParse(`${total / dueMs(`1${unit}`)}${unit}`).data;
}

function durationIn(element: Element, timer: Element): string | undefined {
  const found = durationOf(timer);
  if (found || !timer.timeDuration) return found;

  throw refusal(CANNOT_IMPORT, [
    `${describe(element)}, whose duration is not in weeks, days, hours, minutes or seconds, such as P3D or PT2H`,
  ]);
}

/** The step with the time or the event that its element now shows. */
export function withEditedWait(element: Element, step: Wait): Wait {
  const [definition = element] = element.eventDefinitions ?? [];
  if (definition.messageRef) return { ...step, event: editedText(definition.messageRef.name, step.event) };
  if (definition.$type !== 'bpmn:TimerEventDefinition') return step;

  return {
    ...step,
    for: durationIn(element, definition),
    until: editedText(definition.timeDate?.body, step.until),
  };
}
