import type { Program } from "oxc-parser";
import { MAX_DEPTH } from "../source.ts";
import { childKeysOf, type Fields, type Node, type NodeType } from "./ast.ts";

/** A tree whose nodes know their parents, laid out flat. Later walks read this, since finding a node's children is slow. */
export class LinkedTree {
  /** Outer before inner, starting with the program. */
  readonly nodes: Node[] = [];
  /** Of the node at the same index. */
  readonly types: NodeType[] = [];
  readonly depths: number[] = [];
  isTooDeep = false;
  readonly #byType = new Map<NodeType, { nodes: Node[]; childKeys: readonly string[] }>();

  constructor(program: Program) {
    this.#add(program, 0);
  }

  ofType(type: NodeType): Node[] {
    return this.#byType.get(type)?.nodes ?? [];
  }

  /** Visits every node under the program with what `visit` returned for its parent. */
  descend<State>(initial: State, visit: (node: Node, type: NodeType, outer: State) => State): void {
    const states = [initial];
    for (let index = 1; index < this.nodes.length; index += 1) {
      const depth = this.depths[index] as number;
      states[depth] = visit(
        this.nodes[index] as Node,
        this.types[index] as NodeType,
        states[depth - 1] as State,
      );
    }
  }

  #add(node: Node, depth: number): void {
    const { type } = node;
    let group = this.#byType.get(type);
    if (!group) {
      group = { nodes: [], childKeys: childKeysOf(type) };
      this.#byType.set(type, group);
    }
    group.nodes.push(node);
    this.nodes.push(node);
    this.types.push(type);
    this.depths.push(depth);
    this.isTooDeep ||= depth > MAX_DEPTH;
    if (this.isTooDeep) return;
    for (const key of group.childKeys) {
      const value = (node as unknown as Fields)[key];
      if (!Array.isArray(value)) this.#adopt(node, value, depth);
      else for (const child of value) this.#adopt(node, child, depth);
    }
  }

  #adopt(parent: Node, child: Node | null | undefined, depth: number): void {
    if (!child) return;
    child.parent = parent;
    this.#add(child, depth + 1);
  }
}
