import { type Demand, Use } from "./use.ts";

/** One call, as far as its built-in meaning needs it. */
export interface Call {
  values: Use[];
  /** Gives the function at a position these parameters. Undefined if that argument is no function of the code's. */
  callback(position: number, ...parameters: Use[]): Use | undefined;
  demand(use: Use, demand: Demand): Use;
  /** Whether the first argument could be a function. */
  mayTakeFunction: boolean;
}

const KEEPS_TEXT =
  /^(to(Locale)?(Lower|Upper)Case|trim\w*|substr\w*|pad\w+|normalize|charAt|slice|sort|toSorted|reverse|toReversed|splice)$/;
const SEARCHES = /^(includes|indexOf|lastIndexOf|startsWith|endsWith|push|unshift|add)$/;
const VISITS = /^(map|flatMap|filter|find\w*|some|every|forEach|reduce\w*)$/;

const COLLECTIONS = { "Array.from": "array", Set: "set", Map: "map" } as const;

function ofVisit(method: string, receiver: Use, call: Call): Use | undefined {
  if (!call.mayTakeFunction) {
    call.demand(receiver, "service");
    return undefined;
  }
  const element = receiver.link("element");
  if (method.startsWith("reduce")) {
    const total = call.values[1] ?? element;
    return total.merge(call.callback(0, total, element) ?? total);
  }
  const result = call.callback(0, element, new Use()) ?? new Use();
  if (method === "map") return Use.of("array", result);
  if (method === "flatMap") return Use.of("array", result.link("element"));
  if (method !== "forEach") result.current.isTested = true;
  if (method === "filter") return Use.of("array", element);
  if (/^find(Last)?$/.test(method)) return element;
  return new Use();
}

/** The result of a method that strings, arrays, maps or promises have. Undefined for any other. */
export function resultOfMethod(method: string, receiver: Use, call: Call): Use | undefined {
  const [first = new Use(), second = new Use()] = call.values;
  const element = (): Use => receiver.link("element");
  if (VISITS.test(method)) return ofVisit(method, receiver, call);
  if (/^(sort|toSorted)$/.test(method)) call.callback(0, element(), element());
  if (/^(slice|substr\w*|pad\w+)$/.test(method))
    for (const limit of call.values)
      for (const size of limit.current.literals) receiver.field("length").literals.add(size);
  if (KEEPS_TEXT.test(method)) return receiver;
  if (SEARCHES.test(method)) element().merge(first);
  switch (method) {
    case "concat":
      return receiver.merge(first);
    case "split":
      for (const separator of first.current.literals) receiver.field(method).literals.add(separator);
      return Use.of("array", receiver);
    case "replace":
    case "replaceAll":
    case "match":
    case "matchAll":
      element().merge(first);
      return method.startsWith("match") ? new Use() : receiver;
    case "test":
    case "exec":
      for (const sample of receiver.current.literals) first.current.literals.add(sample);
      first.current.hints.add("string");
      return undefined;
    case "at":
    case "pop":
    case "shift":
      return element();
    case "has":
      for (const key of [element(), element().field("0")])
        for (const one of key.literals) first.current.literals.add(one);
      return Use.of("boolean");
    case "get":
      return element().field("1").merge(receiver.field(method).link("result"));
    case "set":
      element().field("1").merge(second);
      return undefined;
    case "values":
      return Use.of("array", element().field("1"));
    case "then":
      return promiseOf(call.callback(0, receiver.link("resolved")));
    case "catch":
    case "finally":
      receiver.link("resolved");
      return receiver;
    default:
      return undefined;
  }
}

function promiseOf(value: Use | undefined): Use {
  const promise = new Use();
  if (value) promise.link("resolved").merge(value);
  return promise;
}

function ofRecord(name: string, record: Use): Use {
  const [key, value] = [record.link("key"), record.link("element")];
  return Use.of("array", { keys: key, values: value }[name] ?? Use.tuple([key, value]));
}

/** The result of a global function such as `Object.keys`. */
export function resultOfGlobal(name: string, call: Call): Use {
  const [first = new Use()] = call.values;
  const [space, member = ""] = name.split(".");
  if (space === "Math") {
    for (const value of call.values) call.demand(value, "counted");
    return /^(min|max|abs)$/.test(member)
      ? call.values.reduce((a, b) => a.merge(b), first)
      : Use.of("number");
  }
  if (/^Object\.(keys|values|entries)$/.test(name)) return ofRecord(member, first);
  if (/^Promise\.(all|allSettled|race|any)$/.test(name)) {
    const results = Use.of("array", first.link("element").link("resolved"));
    for (const [index, item] of first.current.fields)
      if (/^\d+$/.test(index)) results.fields.set(index, item.link("resolved"));
    return promiseOf(member === "all" ? results : undefined);
  }
  switch (name) {
    case "JSON.parse":
      return first.link("parsed");
    case "Array.isArray":
      first.current.variants.add("array");
      return new Use();
    case "Boolean":
      first.current.isTested = true;
      return new Use();
    case "Array.from":
    case "Set":
    case "Map": {
      const element =
        first.current.fields.has("length") && first.current.hints.has("object")
          ? new Use()
          : call.demand(first, "iterated").link("element");
      return Use.of(COLLECTIONS[name], call.callback(1, element) ?? element);
    }
    case "Object.assign":
    case "Object.freeze":
      return call.values.reduce((a, b) => a.merge(b), first);
    case "Promise.resolve":
      return promiseOf(first);
    case "Date":
      first.current.hints.add("number").add("date");
      return Use.of("date");
    default:
      return resultOfConversion(name, first);
  }
}

/** The text that is converted is likely to spell what the result is compared with. */
function resultOfConversion(name: string, value: Use): Use {
  const isNumeric = /^(Number|Number\.parse\w+|parseInt|parseFloat)$/.test(name);
  if (!isNumeric && name !== "String") return new Use();
  const result = Use.of(isNumeric ? "number" : "string");
  value.current.hints.add("string").add("number");
  value.current.echoes.add(result);
  return result;
}
