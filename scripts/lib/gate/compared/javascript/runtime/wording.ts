// A value is known by its path, such as `z.string(…)#3.default(…)`, where `#3` counts the calls of `z.string`.

const CALL = /^(.*)\(…\)(?:#(\d+))?$/;
/** A member of what a numbered call returned, or of what that resolved to. */
const MEMBER_OF_RESULT = /^(?:\(await (.*\(…\)#\d+)\)|([^(].*\(…\)#\d+))(\..*)$/;

function ordinal(number: string): string {
  const last = /(?<!1)[123]$/.exec(number)?.[0];
  return number + (["th", "st", "nd", "rd"][Number(last ?? 0)] as string);
}

function describeCall(path: string): string {
  const [, callee, number] = CALL.exec(path) ?? [];
  if (callee === undefined) return path;
  const [, awaited, returned = awaited, member] = MEMBER_OF_RESULT.exec(callee) ?? [];
  const what = returned ? `${member} on the result of ${describeCall(returned)}` : callee;
  return `the ${number ? `${ordinal(number)} ` : ""}call to ${what}`;
}

/** A flag's path in plain words. Only that of a failure needs any change. */
export function describeFlag(path: string): string {
  const subject = /^(.*) fails$/.exec(path)?.[1];
  return subject === undefined ? path : `an error comes from ${describeCall(subject)}`;
}
