import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Output } from '../../../src/doors/client/index.ts';
import { api } from './api.ts';

export type SignInMethods = Output<'getSignInMethods'>;

export function useSignInMethods(): UseQueryResult<SignInMethods> {
  return useQuery({ queryKey: ['sign-in-methods'], queryFn: () => api.getSignInMethods() });
}
