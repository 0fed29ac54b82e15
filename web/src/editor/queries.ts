import { skipToken, useQuery } from '@tanstack/react-query';
import { api } from '../server/api.ts';

export function useEditorContext() {
  return useQuery({ queryKey: ['editor-context'], queryFn: () => api.getEditorContext() });
}

export function useVersion(id: string, version: number | null) {
  return useQuery({
    queryKey: ['workflow-version', id, version],
    queryFn:
      version === null ? skipToken : async () => (await api.getWorkflowVersion({ id, version })).definition,
  });
}

export function useConnectorTools(name: string) {
  return useQuery({
    queryKey: ['connector-tools', name],
    queryFn: name === '' ? skipToken : async () => (await api.listConnectorTools({ name })).items,
    staleTime: 30_000,
  });
}
