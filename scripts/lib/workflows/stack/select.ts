import type { BuiltSlice, StackRecord } from "../../../../schemas/stack.ts";
import type { StateDirectory } from "../../../../state/directory.ts";
import { listStacks, StackStore } from "../../../../state/stack.ts";
import { Refusal } from "../../system/errors.ts";
import { listSome } from "../../system/words.ts";
import { branchNamed } from "./git/refs.ts";

export interface Stack {
  store: StackStore;
  record: StackRecord;
}

/** The stack under a prefix, or else that of the current branch, or else the last built. */
export function findStack(state: StateDirectory, prefix: string | undefined): Stack | undefined {
  const records = listStacks(state);
  const branch = prefix === undefined && records.length > 1 ? branchNamed(state.root, "HEAD") : undefined;
  const record =
    prefix === undefined
      ? (records.find(({ source }) => branch && source === branch) ?? records[0])
      : records.find((one) => one.prefix === prefix);
  return record && { record, store: new StackStore(state, record.prefix) };
}

export function selectStack(state: StateDirectory, prefix: string | undefined): Stack {
  const stack = findStack(state, prefix);
  if (stack) return stack;
  const others = listStacks(state).map((record) => record.prefix);
  throw new Refusal(
    others.length > 0
      ? `no stack was built under ${prefix}. The stacks here are ${listSome(others, 10)}.`
      : "no stack has been built here. `tidyline stack run BASE` makes one.",
  );
}

/** By its slug or its branch. */
export const sliceNamed = ({ slices }: StackRecord, name: string): BuiltSlice | undefined =>
  slices.find(({ slug, branch }) => name === slug || name === branch);

/** Does some work that changes a stack, on the stack as it is once the lock is held. */
export const withLockedStack = <Result>(
  { store }: Stack,
  work: (stack: Stack) => Promise<Result>,
): Promise<Result> => store.whileLocked(() => work(selectStack(store.state, store.prefix)));
