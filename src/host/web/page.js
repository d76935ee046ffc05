// The picture, the panel that shows before and after it, and the life of the page.

/** @type {EmscriptenModule} */
var Module = window.Module || {}; // emscripten's script follows these, and takes its settings here

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id);

const page = {
    host: 0,
    playing: false,
    canvas: /** @type {HTMLCanvasElement} */ (element('picture')),
    context: /** @type {HTMLCanvasElement} */ (element('picture')).getContext('2d', {alpha: false}),
    placed: '',

    /**
     * Adds a listener that is heard only while the game runs.
     * @template {keyof PageEvents} Type
     * @param {EventTarget} target
     * @param {Type} type
     * @param {(event: PageEvents[Type]) => void} listener
     */
    on(target, type, listener) {
        /** @type {(event: PageEvents[Type]) => void} */
        const hear = (event) => page.playing && listener(event);
        target.addEventListener(type, hear, {passive: false});
    },

    /** @type {(soundRate: number) => void} */
    play(soundRate) {
        page.playing = true;
        sound.start(soundRate);
        requestAnimationFrame((time) => page.frame(time, time));
    },

    /** @type {(time: number, before: number) => void} */
    frame(time, before) {
        if (!page.playing)
            return;
        pads.poll();
        _dio_web_frame(page.host, (time - before) / 1000);
        requestAnimationFrame((next) => page.frame(next, time));
    },

    close() {
        page.playing = false;
        sound.stop();
        grants.want(false, false);
        page.tell('');
        element('again').hidden = false;
    },

    /** @type {(text: string) => void} */
    tell(text) {
        element('message').textContent = text;
        element('loading').hidden = true;
        element('panel').hidden = false;
    },

    /** @type {(bytes: Uint8ClampedArray, width: number, height: number) => void} */
    show(bytes, width, height) {
        if (page.canvas.width !== width || page.canvas.height !== height)
            Object.assign(page.canvas, {width, height});
        page.context.putImageData(new ImageData(bytes, width, height), 0, 0);
        if (!element('panel').hidden) {
            element('panel').hidden = true;
            performance.mark('first picture');
        }
    },

    // Laid out in the screen's own pixels and then shrunk, as layout rounds fractions of CSS ones.
    /** @type {(x: number, y: number, width: number, height: number) => void} */
    place(x, y, width, height) {
        const style = `width: ${width}px; height: ${height}px; ` +
            `transform: scale(${1 / devicePixelRatio}) translate(${x}px, ${y}px)`;
        if (style !== page.placed)
            page.canvas.style.cssText = page.placed = style;
    },
};

element('again').addEventListener('click', () => location.reload());

// game.html#--level=2&--seed=7 is a command line. Hosts of games put their own things after a "?".
Module.arguments = [...new URLSearchParams(location.hash.slice(1))]
    .filter(([name]) => name.startsWith('--'))
    .map(([name, value]) => value ? `${name}=${value}` : name);

Module.end = () => page.playing && _dio_web_quit(page.host);

Module.printErr = (line) => {
    console.warn(line);
    if (page.playing)
        element('notice').textContent = line; // the game draws it too; this is for screen readers
    else
        page.tell(`${element('message').innerText}\n${line}`.trim());
};

Module.onAbort = (cause) => {
    page.close();
    page.tell(page.host ? `The game has crashed: ${cause}` :
        `The game cannot start. It needs a browser with WebAssembly SIMD.\n${cause}`);
};

addEventListener('error', (event) => event.error instanceof WebAssembly.RuntimeError &&
    Module.onAbort(event.message));
