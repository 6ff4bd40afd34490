import type { Program } from "oxc-parser";
import { appendTo } from "../../system/collections.ts";
import { MAX_DEPTH } from "../source.ts";
import { forEachChild, type Node, type NodeType } from "./ast.ts";

/** A tree whose nodes know their parents, laid out flat. Later walks read this, since finding a node's children is slow. */
export class LinkedTree {
  /** Outer before inner, starting with the program. */
  readonly nodes: Node[] = [];
  /** Of the node at the same index. */
  readonly types: NodeType[] = [];
  readonly depths: number[] = [];
  isTooDeep = false;
  readonly #byType = new Map<NodeType, Node[]>();

  constructor(program: Program) {
    let depth = 0;
    const add = (node: Node, parent?: Node): void => {
      const { type } = node;
      appendTo(this.#byType, type, node);
      this.nodes.push(node);
      this.types.push(type);
      this.depths.push(depth);
      this.isTooDeep ||= depth > MAX_DEPTH;
      depth += 1;
      if (!this.isTooDeep) forEachChild(node, add);
      depth -= 1;
      if (parent) node.parent = parent;
    };
    add(program);
  }

  ofType(type: NodeType): Node[] {
    return this.#byType.get(type) ?? [];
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
}
