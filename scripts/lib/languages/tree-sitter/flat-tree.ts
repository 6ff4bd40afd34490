import type * as TreeSitter from "web-tree-sitter";
import { MAX_DEPTH } from "../source.ts";

/** Five numbers for each node, outer before inner: its type, field, start, end and depth. */
export type FlatTree = Int32Array;

export const NUMBERS_A_NODE = 5;

type CursorCall = (tree: number) => number;

/**
 * The runtime's own functions, which act on the cursor that was last used. `TreeCursor` copies its state
 * in and out around each of them, and that takes longer than the parse. The package's version is pinned.
 */
export type CursorCalls = Record<
  `_ts_tree_cursor_${
    | "current_node_type_id"
    | "current_field_id"
    | "start_index"
    | "end_index"
    | "goto_first_child"
    | "goto_next_sibling"
    | "goto_parent"
    | "delete"}_wasm`,
  CursorCall
>;

/** Undefined when the tree is too deep to walk. */
export function flatten(tree: TreeSitter.Tree, calls: CursorCalls): FlatTree | undefined {
  const {
    _ts_tree_cursor_current_node_type_id_wasm: typeOf,
    _ts_tree_cursor_current_field_id_wasm: fieldOf,
    _ts_tree_cursor_start_index_wasm: startOf,
    _ts_tree_cursor_end_index_wasm: endOf,
    _ts_tree_cursor_goto_first_child_wasm: descend,
    _ts_tree_cursor_goto_next_sibling_wasm: advance,
    _ts_tree_cursor_goto_parent_wasm: ascend,
    _ts_tree_cursor_delete_wasm: release,
  } = calls;
  const address = (tree as unknown as [number])[0];
  const flat = new Int32Array(tree.rootNode.descendantCount * NUMBERS_A_NODE);
  const cursor = tree.walk();
  let depth = 0;
  for (let at = 0; at < flat.length && depth <= MAX_DEPTH; at += NUMBERS_A_NODE) {
    flat[at] = typeOf(address);
    flat[at + 1] = fieldOf(address);
    flat[at + 2] = startOf(address);
    flat[at + 3] = endOf(address);
    flat[at + 4] = depth;
    if (descend(address)) depth += 1;
    else while (!advance(address) && ascend(address)) depth -= 1;
  }
  release(address);
  // The cursor still has the address of its first stack, and its finalizer would free that a second time.
  (cursor as unknown as { handles: number[] }).handles.fill(0);
  cursor.delete();
  return depth > MAX_DEPTH ? undefined : flat;
}
