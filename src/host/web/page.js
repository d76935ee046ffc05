// The life of the page, and the panel that shows before and after the game.

/** @type {EmscriptenModule} */
var Module = window.Module || {}; // emscripten's script follows these, and takes its settings here

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id);

const ENDED_BY_FAILURE = 1, ENDED_BY_USAGE = 2;

const page = {
    host: 0,
    playing: false,

    /** @type {Map<string, string>} */
    translations: new Map(),

    /** @type {(original: string, translation: string) => void} */
    translate(original, translation) {
        page.translations.set(original, translation);
        if (original === 'Click to look around')
            element('hint').textContent = translation;
    },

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
    },

    // Options that did not work are left out of the next try.
    /** @type {(text: string, button: string, keepOptions: boolean) => void} */
    tell(text, button, keepOptions) {
        element('heading').textContent = document.title;
        element('message').textContent = page.translations.get(text) || text;
        element('again').textContent = page.translations.get(button) || button;
        element('again').onclick = () => keepOptions || !location.hash ? location.reload() :
            location.replace(location.href.split('#')[0]);
        element('loading').hidden = true;
        element('panel').hidden = element('again').hidden = false;
        addEventListener('hashchange', () => location.reload());
    },

    // A failure's own message is for the game's maker, and may name files, so the console has it.
    /** @type {(ending: number, problem: string) => void} */
    end(ending, problem) {
        if (ending === ENDED_BY_USAGE)
            page.tell(`There is a mistake in this link: ${problem}.`, 'Play anyway', false);
        else if (ending === ENDED_BY_FAILURE)
            page.tell('Sorry, something went wrong and the game had to stop.', 'Start again', false);
        else if (page.host)
            page.tell('Thanks for playing.', 'Play again', true);
        else
            page.tell('', 'Play', false); // the options asked for no window
    },

    reveal() {
        if (!element('panel').hidden) {
            element('panel').hidden = true;
            performance.mark('first picture');
        }
    },
};

// game.html#--level=2&--seed=7 is a command line. Hosts of games put their own things after a "?".
Module.arguments = [...new URLSearchParams(location.hash.slice(1))]
    .filter(([name]) => name.startsWith('--'))
    .map(([name, value]) => value ? `${name}=${value}` : name);

Module.end = () => page.playing && _dio_web_quit(page.host);

// The game draws its notices too; this is for screen readers. An indented line carries one on.
Module.printErr = (line) => {
    console.warn(line);
    const notice = element('notice');
    notice.textContent = line.startsWith(' ') ? `${notice.textContent}\n${line}` : line;
};

Module.onAbort = (cause) => {
    console.error(cause);
    page.close();
    if (page.host)
        page.end(ENDED_BY_FAILURE, '');
    else
        page.tell('The game cannot start. It may need a newer browser.', 'Try again', true);
};

addEventListener('error', (event) => event.error instanceof WebAssembly.RuntimeError &&
    Module.onAbort(event.message));
