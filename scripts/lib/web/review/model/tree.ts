import type { FileDiff } from "../../review-shared/data.ts";

export interface Folder {
  /** Several levels, where each holds only the next. */
  name: string;
  folders: Folder[];
  files: FileDiff[];
}

function joinLoneFolders(folder: Folder): Folder {
  const folders = folder.folders.map(joinLoneFolders);
  const [only] = folders;
  return only && folder.name && folders.length === 1 && folder.files.length === 0
    ? { ...only, name: `${folder.name}/${only.name}` }
    : { ...folder, folders };
}

/** The files come in the tree's order. */
export function treeOf(files: readonly FileDiff[]): Folder {
  const root: Folder = { name: "", folders: [], files: [] };
  for (const file of files) {
    let folder = root;
    for (const name of file.path.split("/").slice(0, -1)) {
      const child = folder.folders.find((one) => one.name === name) ?? { name, folders: [], files: [] };
      if (!folder.folders.includes(child)) folder.folders.push(child);
      folder = child;
    }
    folder.files.push(file);
  }
  return joinLoneFolders(root);
}
