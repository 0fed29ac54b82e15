import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Loaded } from '../parts/Loaded.tsx';
import { api } from '../server/api.ts';
import { Editor } from './Editor.tsx';
import { useEditorContext } from './queries.ts';

export function EditorScreen(): ReactNode {
  const { id } = useParams({ strict: false });
  const context = useEditorContext();
  // Never from the cache: the editor starts from the first answer, and keeps its own copy from then on.
  const draft = useQuery({ queryKey: ['draft', id], queryFn: () => api.getDraft({ id }), gcTime: 0 });

  return (
    <Loaded isPage query={draft}>
      {(opened) => (
        <Loaded isPage query={context}>
          {(project) => <Editor opened={opened} context={project} />}
        </Loaded>
      )}
    </Loaded>
  );
}
