// The types of what the page's scripts use but do not define.

// ---- The host's side of page.h

type Pointer = number;

declare function _dio_web_frame(host: Pointer, seconds: number): void;
declare function _dio_web_key(host: Pointer, place: number, change: number, withAlt: boolean): void;
declare function _dio_web_uses_key(host: Pointer, place: number): number;
declare function _dio_web_text(host: Pointer, codePoint: number): void;
declare function _dio_web_point(host: Pointer, x: number, y: number): void;
declare function _dio_web_motion(host: Pointer, x: number, y: number): void;
declare function _dio_web_mouse_button(host: Pointer, button: number, down: boolean): void;
declare function _dio_web_wheel(host: Pointer, notches: number): void;
declare function _dio_web_touch(host: Pointer, id: number, phase: number, x: number, y: number): void;
declare function _dio_web_pad_plugged(host: Pointer, pad: number, plugged: boolean): void;
declare function _dio_web_pad_button(host: Pointer, pad: number, button: number, amount: number): void;
declare function _dio_web_pad_axis(host: Pointer, pad: number, axis: number, position: number): void;
declare function _dio_web_focus(host: Pointer, focused: boolean): void;
declare function _dio_web_left_fullscreen(host: Pointer): void;
declare function _dio_web_quit(host: Pointer): void;
declare function _dio_web_mix(host: Pointer, frames: number): Pointer;

// ---- Emscripten

interface EmscriptenModule {
    arguments?: string[];
    preRun?: (() => void)[];
    end?(): void;
    printErr?(line: string): void;
    onAbort?(cause: unknown): void;
    instantiateWasm?(imports: WebAssembly.Imports, start: (it: WebAssembly.Instance) => void): object;
}

declare const HEAPU8: Uint8Array, HEAP32: Int32Array, HEAPF32: Float32Array;
declare const LibraryManager: {library: object};
declare const PATH: {basename(path: string): string, dirname(path: string): string};
declare const FS: {
    ErrnoError: new (code: number) => Error;
    mkdir(path: string): void;
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    readFile(path: string, options: {encoding: 'utf8'}): string;
    rename(from: string, to: string): void;
    stat(path: string, ...rest: unknown[]): object;
    unlink(path: string): void;
    writeFile(path: string, contents: string | Uint8Array, options?: {canOwn: boolean}): void;
};

declare function mergeInto(library: object, functions: object): void;
declare function stringToUTF8(text: string, to: Pointer, size: number): void;
declare function UTF8ToString(text: Pointer): string;

// ---- The browser, where TypeScript's own library falls short

type PageEvents = WindowEventMap & DocumentEventMap;

interface Navigator {
    userActivation?: {isActive: boolean};
    keyboard?: {getLayoutMap(): Promise<Map<string, string>>};
}

declare var DecompressionStream: new (format: 'gzip') => TransformStream<Uint8Array, Uint8Array>;
