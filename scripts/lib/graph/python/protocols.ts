import { anyOf } from "../../system/words.ts";

const CALLED_BY_CONVENTION = anyOf(
  "",
  /^_\w*_$|^_(asdict|replace|make|fields|repr_\w+|ipython_\w+|get_\w*_?html|sa_\w+|serialize|as_parameter\w*)$/,
  // What stands in for a file, a mapping or a lock.
  /^(read(line|lines|into|able)?|write(lines)?|writable|flush|a?close|closed|seek(able)?|tell|truncate|fileno|isatty)$/,
  /^(keys|values|items|get|acquire|release|a?send|a?throw|encoding|name)$/,
  // Importers, loggers, middleware, estimators, models and visitors.
  /^(find_(spec|module)|(create|exec|load)_module|filter|emit|format|process_\w+|fit|transform|predict|forward)$/,
  /^(model_post_init|(visit|do|on|test|pytest|setup|teardown|before|after)(_\w+)?|setUp\w*|tearDown\w*)$/,
);

/** Whether code that is not in the repository may call a method of this name on any object that it is given. */
export const isProtocolMethod = (name: string): boolean => CALLED_BY_CONVENTION.test(name);
