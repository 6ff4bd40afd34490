import type { Host, Job } from "../job.ts";
import { Pools } from "./scalars.ts";
import { type Shape, Shapes } from "./shapes.ts";

const LOGS = /(^|\.)(console|\w*[lL]ogger|log|\w+Log)(\.\w+)?$/;

/** What an outside function is known to do. Writing to a log is recorded, but does not fail or take time. */
type Manner = "pure" | "log" | "exit" | "any";

/** What all the runs of one comparison share. */
export class Setting {
  readonly job: Job;
  readonly host: Host;
  readonly pools: Pools;
  readonly anything: Shape;
  /** What an outside call throws. */
  readonly thrown: Shape;
  /** The `this` of a callback. */
  readonly receiver: Shape;
  readonly roots: ReadonlyMap<string, Shape>;
  readonly #shapes: Shapes;
  readonly #manners = new Map<string, Manner>();

  constructor(job: Job, host: Host) {
    this.job = job;
    this.host = host;
    this.pools = new Pools(job.literals);
    this.#shapes = new Shapes(job);
    this.anything = this.shapeOf(undefined);
    this.thrown = this.shapeOf(job.thrown);
    this.roots = new Map(job.roots.map(([name, usage]) => [name, this.shapeOf(usage)]));
    this.receiver = this.roots.get("this") ?? this.anything;
  }

  shapeOf(usage: number | undefined): Shape {
    return this.#shapes.of(undefined, usage);
  }

  mannerOf(path: string): Manner {
    const manner = this.#manners.get(path) ?? this.#findManner(path);
    this.#manners.set(path, manner);
    return manner;
  }

  #findManner(path: string): Manner {
    if (this.job.pureRoots.includes(path.split(/[.([]/)[0] as string)) return "pure";
    if (path === "process.exit") return "exit";
    return LOGS.test(path) ? "log" : "any";
  }
}
