// The picture, the panel that shows before and after it, and the life of the page.

var Module = window.Module || {}; // emscripten's script follows these, and takes its settings here

const element = (id) => document.getElementById(id);

const page = {
    host: 0,
    playing: false,
    canvas: element('picture'),
    context: element('picture').getContext('2d', {alpha: false}),
    placed: '',

    // Adds a listener that is heard only while the game runs.
    on(target, type, listener) {
        target.addEventListener(type, (event) => page.playing && listener(event), {passive: false});
    },

    play(soundRate) {
        page.playing = true;
        sound.start(soundRate);
        requestAnimationFrame((time) => page.frame(time, time));
    },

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

    tell(text) {
        element('message').textContent = text;
        element('loading').hidden = true;
        element('panel').hidden = false;
    },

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
