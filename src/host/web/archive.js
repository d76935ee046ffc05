// Starts the program from the archive that pack.py put into the page.

/** @type {() => Promise<{path: string, bytes: Uint8Array}[]>} */
async function unpack() {
    // A host's security policy may forbid fetching a data: address.
    const text = atob(element('archive').textContent), packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++)
        packed[i] = text.charCodeAt(i);
    element('archive').remove();
    const stream = new Response(packed).body.pipeThrough(new DecompressionStream('gzip'));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    let end = bytes.indexOf('\n'.charCodeAt(0)) + 1;
    /** @type {[path: string, size: number][]} */
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    return index.map(([path, size]) => ({path, bytes: bytes.subarray(end, end += size)}));
}

Module.instantiateWasm = (imports, start) => {
    unpack().then(async ([program, ...files]) => {
        Module.preRun = [...Module.preRun || [], () => files.forEach(({path, bytes}) => {
            FS.mkdirTree(PATH.dirname(path));
            FS.writeFile(path, bytes, {canOwn: true});
        })];
        start((await WebAssembly.instantiate(program.bytes, imports)).instance);
    }).catch(Module.onAbort);
    return {};
};
