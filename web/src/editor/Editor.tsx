import './editor.css';
import { Button, SegmentedControl, Tabs } from '@mantine/core';
import { CircleAlert, MousePointerClick } from 'lucide-react';
import { type MouseEvent, type ReactNode, useCallback, useDeferredValue, useMemo, useState } from 'react';
import { Outline } from '../../../src/definition/checks/outline.ts';
import { Empty } from '../parts/Empty.tsx';
import { Notice } from '../parts/Notice.tsx';
import { usePageTitle } from '../parts/Page.tsx';
import { counted } from '../wording/names.ts';
import { Canvas } from './canvas/Canvas.tsx';
import type { Draft, Editing } from './editing.ts';
import { useEditorKeys } from './keys.ts';
import { LeaveGuard } from './LeaveGuard.tsx';
import { type Exit, exitOf, firstExitOf, removeStep, rewire } from './model/edits.ts';
import { findingsOf } from './model/findings.ts';
import type { EditorContext } from './model/guarantee.ts';
import { Palette } from './Palette.tsx';
import { StepPanel } from './panels/StepPanel.tsx';
import { TryPanel } from './panels/TryPanel.tsx';
import { useTrial } from './panels/trial.ts';
import { VersionsPanel } from './panels/VersionsPanel.tsx';
import { WorkflowPanel } from './panels/WorkflowPanel.tsx';
import { useSession } from './session.ts';
import { Toolbar } from './Toolbar.tsx';
import { YamlView } from './YamlView.tsx';

function ReadOnlyNotice({ file, isArchived }: Draft): ReactNode {
  if (file !== null)
    return (
      <Notice>This workflow comes from {file}. Change that file, or duplicate it to edit a copy.</Notice>
    );

  return (
    isArchived && (
      <Notice>This workflow is archived, so nobody can start it. Bring it back to edit it.</Notice>
    )
  );
}

/** The first click puts another button in that place: the next row's, or the next question's. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return;

  event.preventDefault();
  event.stopPropagation();
}

export function Editor({ opened, context }: { opened: Draft; context: EditorContext }): ReactNode {
  const session = useSession(opened);
  const { workflow, isReadOnly, change, apply } = session;
  const [view, setView] = useState('Diagram');
  const [tab, setTab] = useState<string | null>('workflow');
  const [chosen, setChosen] = useState<Exit>();
  const outline = useMemo(() => new Outline(workflow, context), [workflow, context]);
  const step = chosen && outline.steps.get(chosen.from);
  const exit = useMemo(() => step && chosen && exitOf(step, chosen), [step, chosen]);
  // A change made beside YAML that is still being mended would replace that text.
  const editing: Editing = {
    workflow,
    context,
    outline,
    change,
    isReadOnly: isReadOnly || session.hasUnreadYaml,
  };

  // The checker and the canvas follow a moment later, so that typing never waits for them.
  const drawn = useDeferredValue(outline);
  const drawnExit = useDeferredValue(exit);
  const findings = useMemo(() => findingsOf(drawn.workflow, drawn.context), [drawn]);
  const problems = useMemo(() => findings.filter(({ severity }) => severity !== 'warning'), [findings]);
  const hasProblems = problems.length > 0;
  const pointedOut = hasProblems ? problems : findings;
  const trial = useTrial(workflow, tab === 'try' && !hasProblems);

  const choose = useCallback((next: Exit | undefined) => {
    setChosen(next);
    setTab((old) => (next ? 'step' : old === 'step' ? 'workflow' : old));
  }, []);
  const link = useCallback((from: Exit, to: string) => apply((old) => rewire(old, from, to)), [apply]);

  function remove(): void {
    if (!step || editing.isReadOnly || tab !== 'step') return;

    const above = workflow.steps[workflow.steps.indexOf(step) - 1];
    change(removeStep(workflow, step.id));
    choose(above && firstExitOf(above));
  }

  function showNextProblem(): void {
    const troubled = workflow.steps.filter(({ id }) => pointedOut.some(({ stepId }) => stepId === id));
    const next = troubled[(troubled.findIndex(({ id }) => id === step?.id) + 1) % troubled.length];
    if (next) choose(firstExitOf(next));
    else setTab('workflow');
  }

  usePageTitle(session.stored.name);
  useEditorKeys({ session, exit, choose, remove });

  return (
    <div className="editor">
      <Toolbar session={session} hasProblems={hasProblems} />
      <ReadOnlyNotice {...session.stored} />
      {session.isRecovered && <Notice>The changes that you had not saved are back.</Notice>}
      <div className="editor-body">
        {!isReadOnly && <Palette {...editing} exit={exit} onChoose={choose} />}
        <div className="editor-stage">
          <div className="editor-views">
            <SegmentedControl
              size="xs"
              aria-label="View"
              data={['Diagram', 'YAML']}
              value={view}
              onChange={setView}
            />
            {pointedOut.length > 0 && (
              <Button
                variant="default"
                h={28}
                c={hasProblems ? 'var(--bad)' : 'var(--warn)'}
                leftSection={<CircleAlert size={13} />}
                onClick={showNextProblem}
              >
                {counted(pointedOut.length, hasProblems ? 'problem' : 'warning')}
              </Button>
            )}
          </div>
          {view === 'YAML' || session.hasUnreadYaml ? (
            <YamlView session={session} />
          ) : (
            <Canvas
              outline={drawn}
              context={context}
              findings={problems}
              exit={drawnExit}
              preview={trial.preview.data}
              isReadOnly={isReadOnly}
              onChoose={choose}
              onLink={link}
            />
          )}
        </div>
        <Tabs
          className="editor-panel"
          value={tab}
          onChange={setTab}
          keepMounted={false}
          onClickCapture={dropSecondClick}
        >
          <Tabs.List grow>
            <Tabs.Tab value="step">Step</Tabs.Tab>
            <Tabs.Tab value="workflow">Workflow</Tabs.Tab>
            <Tabs.Tab value="try">Try it</Tabs.Tab>
            <Tabs.Tab value="versions">Versions</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="step" tabIndex={0}>
            {step ? (
              <StepPanel {...editing} step={step} findings={findings} onChoose={choose} onRemove={remove} />
            ) : (
              <Empty icon={MousePointerClick} title="No step is chosen">
                Choose one in the diagram, or press J and K.
              </Empty>
            )}
          </Tabs.Panel>
          <Tabs.Panel value="workflow" tabIndex={0}>
            <WorkflowPanel {...editing} findings={findings} />
          </Tabs.Panel>
          <Tabs.Panel value="try" tabIndex={0}>
            <TryPanel id={opened.id} workflow={workflow} trial={trial} hasProblems={hasProblems} />
          </Tabs.Panel>
          <Tabs.Panel value="versions" tabIndex={0}>
            <VersionsPanel session={session} />
          </Tabs.Panel>
        </Tabs>
      </div>
      <LeaveGuard session={session} />
    </div>
  );
}
