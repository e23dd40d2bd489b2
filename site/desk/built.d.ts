/** What `ordc desk` knows when it bundles the page (`files`, `largestFile`) or its service worker (`kept`, `name`). */
declare const BUILT: {
  files: Record<string, { path: string; size: number }>;
  largestFile: number;
  kept: string[];
  name: string;
};

/** The File System Access API, which only some browsers have. */
interface Window {
  showOpenFilePicker?(options?: object): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options?: object): Promise<FileSystemFileHandle>;
  showDirectoryPicker?(options?: object): Promise<FileSystemDirectoryHandle>;
}
interface FileSystemHandle {
  queryPermission?(options: { mode: string }): Promise<PermissionState>;
  requestPermission?(options: { mode: string }): Promise<PermissionState>;
}
interface FileSystemDirectoryHandle {
  values(): AsyncIterable<FileSystemFileHandle | FileSystemDirectoryHandle>;
}
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | FileSystemDirectoryHandle | null>;
}
