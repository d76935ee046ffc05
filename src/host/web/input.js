// The keyboard, the mouse, fingers and pads, and focus.

const focusing = {
    focused: true,

    /** @type {(focused: boolean) => void} */
    set(focused) {
        if (focused !== focusing.focused)
            _dio_web_focus(page.host, focusing.focused = focused);
        sound.silent = !focused;
        grants.escapeHeld = grants.escapeHeld && document.hasFocus(); // or its release goes unheard
    },
};

page.on(window, 'blur', () => focusing.set(false));
page.on(window, 'pagehide', () => focusing.set(false));
page.on(window, 'focus', () => focusing.set(true));
page.on(document, 'visibilitychange', () => focusing.set(!document.hidden));

// Browsers allow sound, fullscreen and pointer lock only in answer to the player.
/** @type {(event: Event & {pointerType?: string}) => void} */
function onGesture(event) {
    focusing.set(true);
    grants.touched = event.pointerType === 'touch';
    if (grants.touched && event.type === 'pointerdown')
        return; // a finger counts only when it lifts
    sound.allow();
    grants.ask();
}

// ---- Keys

const keyboard = {
    seen: false,
    mouse: matchMedia('(any-pointer: fine)'),
    /** @type {Map<string, number>} */
    places: new Map(), // from an event's code to USB's number
    /** @type {Map<number, string>} */
    labels: new Map(), // from that number to what the key types

    likely: () => keyboard.seen || keyboard.mouse.matches || !picture.fingers.matches,

    /** @type {(place: number) => string} */
    label: (place) => (keyboard.labels.get(place) || '').toUpperCase(),
};

for (const [first, codes] of /** @type {[number, string][]} */ ([
    [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`).join(' ')],
    [30, [...'1234567890'].map((digit) => `Digit${digit}`).join(' ')],
    [40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'],
    [51, 'Semicolon Quote Backquote Comma Period Slash CapsLock'],
    [58, 'F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause'],
    [73, 'Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp'],
    [83, 'NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter'],
    [89, [...'1234567890'].map((digit) => `Numpad${digit}`).join(' ')],
    [99, 'NumpadDecimal IntlBackslash ContextMenu'],
    [103, 'NumpadEqual'],
    [133, 'NumpadComma'],
    [224, 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight'],
]))
    codes.split(' ').forEach((code, i) => keyboard.places.set(code, first + i));

if (navigator.keyboard)
    navigator.keyboard.getLayoutMap().then(
        (layout) => layout.forEach((key, code) => keyboard.labels.set(keyboard.places.get(code), key)),
        () => {}); // an iframe may not ask, and then keys have their US names

const KEY_UP = 0, KEY_DOWN = 1, KEY_REPEAT = 2;

/** @type {(code: string) => boolean} */
const gameUses = (code) => !!_dio_web_uses_key(page.host, keyboard.places.get(code) || 0);

// A game that crouches on Ctrl must still walk on Ctrl+S.
/** @type {(event: KeyboardEvent) => boolean} */
const isShortcut = (event) => !/^Control/.test(event.code) && !event.getModifierState('AltGraph') &&
    (event.metaKey ||
     (event.ctrlKey && !(gameUses(event.code) && ['ControlLeft', 'ControlRight'].some(gameUses))));

// Other keys would only scroll the page round the game, move its focus or start a search.
/** @type {(event: KeyboardEvent) => boolean} */
const isBrowserKey = (event) => !gameUses(event.code) &&
    (/^F\d/.test(event.code) || !keyboard.places.has(event.code));

/** @type {(event: KeyboardEvent, change: number) => void} */
function sendKey(event, change) {
    if (!isShortcut(event) && !isBrowserKey(event))
        event.preventDefault();
    _dio_web_key(page.host, keyboard.places.get(event.code) || 0, change, event.altKey);
}

page.on(window, 'keydown', (event) => {
    keyboard.seen = true;
    grants.escapeHeld = grants.escapeHeld || event.code === 'Escape';
    if (!event.repeat)
        onGesture(event);
    if (isShortcut(event))
        return;
    sendKey(event, event.repeat ? KEY_REPEAT : KEY_DOWN);
    if ([...event.key].length === 1)
        _dio_web_text(page.host, event.key.codePointAt(0));
});

page.on(window, 'keyup', (event) => {
    sendKey(event, KEY_UP);
    if (event.code === 'Escape') {
        grants.escapeHeld = false;
        grants.ask();
    }
});

// ---- The mouse and fingers

/** @type {(event: MouseEvent) => void} */
function point(event) {
    if (!document.pointerLockElement)
        _dio_web_point(page.host, ...picture.placeOf(event));
}

let clickTakesLock = false; // and so does nothing else
page.on(window, 'pointerdown', (event) => {
    clickTakesLock = grants.awaitsClick();
    window.focus(); // an iframe gets no keys without it
    onGesture(event);
});
page.on(window, 'pointerup', onGesture);
page.on(document, 'pointerlockchange', () => clickTakesLock = false);

// In the order of DioTouchPhase. Pointer events would not do: a lock holds them all still.
const TOUCHES = /** @type {const} */ (['touchstart', 'touchmove', 'touchend', 'touchcancel']);
TOUCHES.forEach((type, phase) =>
    page.on(document, type, (event) => {
        if (event.cancelable)
            event.preventDefault(); // or the browser would follow a tap with a click of the mouse
        for (const finger of event.changedTouches)
            _dio_web_touch(page.host, finger.identifier, phase, ...picture.placeOf(finger));
    }));

page.on(window, 'contextmenu', (event) => event.preventDefault());

page.on(window, 'pointermove', (event) => {
    if (event.pointerType === 'touch')
        return;
    point(event);
    // Where the pointer cannot be locked, dragging still looks round.
    if (grants.pointer && (document.pointerLockElement || event.buttons))
        _dio_web_motion(page.host, ...picture.turn(event.movementX, event.movementY));
});

for (const type of /** @type {const} */ (['mousedown', 'mouseup']))
    page.on(window, type, (event) => {
        if (event.button !== 0)
            event.preventDefault(); // scrolling, and going back
        point(event);
        if (type === 'mouseup' || !clickTakesLock)
            _dio_web_mouse_button(page.host, event.button, type === 'mousedown');
    });

page.on(document.documentElement, 'mouseleave', (event) =>
    event.buttons || _dio_web_point(page.host, -1, -1));

let scrolled = 0; // notches not yet sent: a trackpad gives fractions
page.on(window, 'wheel', (event) => {
    event.preventDefault();
    scrolled += event.deltaY / [100, 3, 1][event.deltaMode]; // pixels, lines or pages
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    _dio_web_wheel(page.host, notches);
});

// ---- Pads

const pads = {
    connected: false, // asking is an error in an iframe that may not, where no pad ever connects

    poll() {
        for (const pad of pads.connected ? navigator.getGamepads() : []) {
            if (!pad || pad.mapping !== 'standard')
                continue;
            _dio_web_pad_plugged(page.host, pad.index, true);
            pad.buttons.forEach(({value}, i) => _dio_web_pad_button(page.host, pad.index, i, value));
            pad.axes.slice(0, 4).forEach((at, i) => _dio_web_pad_axis(page.host, pad.index, i, at));
            if (pad.buttons.some(({value}) => value > 0.5))
                sound.allow();
        }
    },
};

addEventListener('gamepadconnected', () => pads.connected = true);
page.on(window, 'gamepaddisconnected', (event) =>
    _dio_web_pad_plugged(page.host, event.gamepad.index, false));
