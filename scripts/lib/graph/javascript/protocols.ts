import { anyOf } from "../../system/words.ts";

const CALLED_BY_CONVENTION = anyOf(
  "",
  // The language, Node and the browser.
  /^(constructor|toJSON|to(Locale)?String|valueOf|then|catch|finally|next|return|throw|inspect|handleEvent)$/,
  /^_?(read|writev?|transform|flush|final|destroy|construct|start|pull|cancel|abort|close|end|dispose)$/,
  /^(\w+Callback|observedAttributes|formAssociated|acceptNode|process|fetch|scheduled|alarm)$/,
  // The traps of a proxy, and what stands in for a collection or a storage.
  /^(get|set|has|apply|ownKeys|deleteProperty|size|length|name|(get|set|remove)Item)$/,
  /^(defineProperty|getOwnPropertyDescriptor|[gs]etPrototypeOf|isExtensible|preventExtensions)$/,
  // Components, plugins and visitors.
  /^(render|component[A-Z]\w+|shouldComponentUpdate|getDerivedState\w+|getSnapshotBeforeUpdate|ng[A-Z]\w+)$/,
  /^(on|visit|enter|exit|before|after)([A-Z_]\w*)?$|^(install|setup|teardown|up|down|activate|deactivate)$/,
);

/** Whether code that is not in the repository may call a method of this name on any object that it is given. */
export const isProtocolMethod = (name: string): boolean => CALLED_BY_CONVENTION.test(name);
