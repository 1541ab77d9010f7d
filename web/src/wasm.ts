/** Only compiling tells: `WebAssembly.validate` says yes under a policy that forbids wasm. */
export function isWasmAllowed(): boolean {
  try {
    return !!new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  } catch {
    return false;
  }
}
