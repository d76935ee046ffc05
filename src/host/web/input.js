// The keyboard, the mouse, fingers and pads, and focus.

const focusing = {
    focused: true,

    /** @type {(focused: boolean) => void} */
    set(focused) {
        if (focused !== focusing.focused)
            _dio_web_focus(page.host, focusing.focused = focused);
        sound.silent = !focused;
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
    /** @type {Map<string, number>} */
    places: new Map(), // from an event's code to USB's number
    /** @type {Map<number, string>} */
    labels: new Map(), // from that number to what the key types

    /** @type {(place: number) => string} */
    label: (place) => (keyboard.labels.get(place) || '').toUpperCase(),
};

for (const [first, codes] of /** @type {[number, string][]} */ ([
    [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`).join(' ')],
    [30, [...'1234567890'].map((digit) => `Digit${digit}`).join(' ')],
    [40, 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'],
    [51, 'Semicolon Quote Backquote Comma Period Slash CapsLock'],
    [58, 'F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12'],
    [73, 'Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp'],
    [84, 'NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter'],
    [89, [...'1234567890'].map((digit) => `Numpad${digit}`).join(' ')],
    [99, 'NumpadDecimal IntlBackslash'],
    [224, 'ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight'],
]))
    codes.split(' ').forEach((code, i) => keyboard.places.set(code, first + i));

if (navigator.keyboard)
    navigator.keyboard.getLayoutMap().then(
        (layout) => layout.forEach((key, code) => keyboard.labels.set(keyboard.places.get(code), key)),
        () => {}); // an iframe may not ask, and then keys have their US names

/** @type {(event: KeyboardEvent, change: number) => void} */
function onKey(event, change) {
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    if (!shortcut && event.code !== 'F5' && event.code !== 'F12')
        event.preventDefault();
    _dio_web_key(page.host, keyboard.places.get(event.code) || 0, change, event.altKey);
    if (event.type === 'keydown' && !shortcut && [...event.key].length === 1)
        _dio_web_text(page.host, event.key.codePointAt(0));
}

const KEY_UP = 0, KEY_DOWN = 1, KEY_REPEAT = 2;

page.on(window, 'keyup', (event) => onKey(event, KEY_UP));
page.on(window, 'keydown', (event) => {
    if (!event.repeat)
        onGesture(event);
    onKey(event, event.repeat ? KEY_REPEAT : KEY_DOWN);
});

// ---- The mouse and fingers

/** @type {(event: MouseEvent | Touch) => [x: number, y: number]} */
const placeOf = (event) => [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];

/** @type {(event: MouseEvent) => void} */
function point(event) {
    if (!document.pointerLockElement)
        _dio_web_point(page.host, ...placeOf(event));
}

page.on(window, 'pointerdown', (event) => {
    window.focus(); // an iframe gets no keys without it
    onGesture(event);
});
page.on(window, 'pointerup', onGesture);

// In the order of DioTouchPhase. Pointer events would not do: a lock holds them all still.
const TOUCHES = /** @type {const} */ (['touchstart', 'touchmove', 'touchend', 'touchcancel']);
TOUCHES.forEach((type, phase) =>
    page.on(document, type, (event) => {
        if (event.cancelable)
            event.preventDefault(); // or the browser would follow a tap with a click of the mouse
        for (const finger of event.changedTouches)
            _dio_web_touch(page.host, finger.identifier, phase, ...placeOf(finger));
    }));

page.on(window, 'contextmenu', (event) => event.preventDefault());

page.on(window, 'pointermove', (event) => {
    if (event.pointerType === 'touch')
        return;
    point(event);
    // Where the pointer cannot be locked, dragging still looks round.
    if (grants.pointer && (document.pointerLockElement || event.buttons))
        _dio_web_motion(page.host, event.movementX, event.movementY);
});

for (const type of /** @type {const} */ (['mousedown', 'mouseup']))
    page.on(window, type, (event) => {
        if (event.button !== 0)
            event.preventDefault(); // scrolling, and going back
        point(event);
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
    connected: false,
    /** @type {Map<string, number>} */
    sent: new Map(), // only changes are sent, so that an idle pad does not undo another's input

    /** @type {(tell: typeof _dio_web_pad_axis, key: string, index: number, value: number) => void} */
    send(tell, key, index, value) {
        if (value !== (pads.sent.get(key) || 0)) {
            pads.sent.set(key, value);
            sound.allow();
            tell(page.host, index, value);
        }
    },

    poll() {
        // Asking is an error in an iframe that may not, where no pad ever connects.
        for (const pad of pads.connected ? navigator.getGamepads() : []) {
            if (!pad || pad.mapping !== 'standard')
                continue;
            pad.buttons.forEach((button, i) =>
                pads.send(_dio_web_pad_button, `${pad.index} button ${i}`, i, button.value));
            pad.axes.slice(0, 4).forEach((position, i) =>
                pads.send(_dio_web_pad_axis, `${pad.index} axis ${i}`, i, position));
        }
    },
};

addEventListener('gamepadconnected', () => pads.connected = true);
page.on(window, 'gamepaddisconnected', () => {
    pads.sent.clear();
    _dio_web_pad_gone(page.host);
});
