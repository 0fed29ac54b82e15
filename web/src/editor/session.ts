import { useCallback, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Workflow } from '../../../src/definition/workflow.ts';
import { api } from '../server/api.ts';
import { useMe } from '../server/me.ts';
import type { Draft } from './editing.ts';
import { historyOf, rebase, record, redo, undo } from './model/history.ts';
import { keepWork, keptWork, keyOfWork } from './model/kept-work.ts';
import { merge } from './model/merge.ts';
import { readYaml } from './model/yaml.ts';

interface TypedYaml {
  text: string;
  problems: string[];
  /** The text is shown for as long as the workflow is this one. */
  basis: Workflow;
}

function fieldTypedIn(): HTMLElement | undefined {
  const element = document.activeElement as HTMLElement | null;

  return element?.matches('textarea, input:not([type="checkbox"], [type="file"])') ? element : undefined;
}

/** A name applies when its field is left. After this, the editor has been drawn with it. */
export function applyWhatIsTyped(): void {
  const field = fieldTypedIn();
  flushSync(() => field?.blur());
  field?.focus();
}

/** One person's work on a draft: what is on the screen, how it came about, and what the server holds. */
export function useSession(opened: Draft) {
  const workKey = keyOfWork(useMe().id, opened.id);
  const [kept] = useState(() => keptWork(workKey));
  // With the revision that the kept work began from, a save that someone made meanwhile is a conflict.
  const [stored, setStored] = useState({ ...opened, ...kept?.base });
  const [history, setHistory] = useState(() =>
    record(historyOf(stored.definition), kept?.workflow ?? stored.definition),
  );
  const [typed, setTyped] = useState<TypedYaml | undefined>(
    kept?.yaml && { ...kept.yaml, basis: kept.workflow },
  );
  const [isSaving, setSaving] = useState(false);
  const workflow = history.present;
  const yaml = typed?.basis === workflow ? typed : undefined;
  const isReadOnly = stored.file !== null || stored.isArchived;
  const hasChanged = workflow !== stored.definition;
  const hasUnreadYaml = (yaml?.problems.length ?? 0) > 0;

  useEffect(() => sessionStorage.removeItem(workKey), [workKey]);

  const apply = useCallback(
    (edit: (old: Workflow) => Workflow) => {
      const subject = fieldTypedIn();
      if (!isReadOnly) setHistory((old) => record(old, edit(old.present), subject));
    },
    [isReadOnly],
  );
  const change = useCallback((next: Workflow) => apply(() => next), [apply]);

  function typeYaml(text: string): void {
    const { draft = workflow, problems } = readYaml(text);
    setTyped({ text, problems, basis: draft });
    change(draft);
  }

  /** What was on the screen stays one undo away. */
  function adopt(draft: Draft): void {
    setStored(draft);
    setHistory((old) => record(old, draft.definition));
  }

  /** Goes on from somebody else's save, with the changes made here on top of it. No undo takes theirs back. */
  function combineWith(theirs: Draft): void {
    setStored(theirs);
    setHistory((old) => rebase(old, (mine) => merge(stored.definition, mine, theirs.definition).workflow));
  }

  function reopen(draft: Draft): void {
    setStored(draft);
    setHistory(historyOf(draft.definition));
  }

  async function save(revision = stored.revision): Promise<Draft> {
    setSaving(true);
    try {
      const saved = await api.saveDraft({ id: stored.id, revision, definition: workflow });
      setStored({ ...saved, definition: workflow });

      return saved;
    } finally {
      setSaving(false);
    }
  }

  async function publish(): Promise<Draft> {
    const { id, revision } = hasChanged ? await save() : stored;
    const published = await api.publishDraft({ id, revision });
    setStored({ ...published, definition: workflow });

    return published;
  }

  return {
    stored,
    workflow,
    yaml,
    isReadOnly,
    isSaving,
    hasUnreadYaml,
    isUnsaved: hasChanged || hasUnreadYaml,
    isRecovered: workflow === kept?.workflow && hasChanged,
    keep: () =>
      keepWork(workKey, {
        base: { revision: stored.revision, definition: stored.definition },
        workflow,
        yaml: yaml && { text: yaml.text, problems: yaml.problems },
      }),
    canUndo: !isReadOnly && history.past.length > 0,
    canRedo: !isReadOnly && history.future.length > 0,
    undo: () => setHistory(undo),
    redo: () => setHistory(redo),
    discardYaml: () => setTyped(undefined),
    apply,
    change,
    typeYaml,
    adopt,
    combineWith,
    reopen,
    save,
    publish,
  };
}

export type Session = ReturnType<typeof useSession>;
