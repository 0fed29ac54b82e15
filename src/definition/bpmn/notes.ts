import { type Element, oneLine } from './model.ts';

function lanesIn(laneSets: Element[]): Element[] {
  return laneSets
    .flatMap(({ lanes = [] }) => lanes)
    .flatMap((lane) => [lane, ...lanesIn(lane.childLaneSet ? [lane.childLaneSet] : [])]);
}

/** What the diagram says about each element, beside the element itself: its lane and its annotations. */
export function notesIn(definitions: Element): Map<Element, string[]> {
  const roots = definitions.rootElements ?? [];
  const notes = new Map<Element, string[]>();
  const add = (element: Element | undefined, note: string | undefined): void => {
    if (element && note) notes.set(element, [...(notes.get(element) ?? []), note]);
  };

  for (const { name, flowNodeRef = [] } of lanesIn(roots.flatMap(({ laneSets = [] }) => laneSets))) {
    for (const element of flowNodeRef) add(element, name && `Lane: ${oneLine(name)}`);
  }

  for (const { sourceRef, targetRef } of roots.flatMap(({ artifacts = [] }) => artifacts)) {
    add(sourceRef, targetRef?.text);
    add(targetRef, sourceRef?.text);
  }

  return notes;
}
