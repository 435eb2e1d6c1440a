// What wasm_exec.js and the engine put into the global scope.

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare var fs: object;
declare var rfcpipeStarted: (engine: import('./engine.js').Engine) => void;
