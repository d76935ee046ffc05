// Pointer lock and fullscreen, which the browser grants only near a gesture and takes back at Escape.

const grants = {
    pointer: false,
    fullscreen: false,
    touched: false, // a finger has no pointer to lock
    lockWorks: false, // it has been granted before
    releasing: false, // the lock is ending because the game asked
    escapeHeld: false,
    retry: 0,

    /** @type {(pointer: boolean, fullscreen: boolean) => void} */
    want(pointer, fullscreen) {
        if (pointer !== grants.pointer || fullscreen !== grants.fullscreen) {
            Object.assign(grants, {pointer, fullscreen});
            if (!fullscreen && document.fullscreenElement)
                document.exitFullscreen();
            grants.release();
            grants.ask();
        }
        element('hint').hidden = !grants.awaitsClick();
    },

    lacksLock: () => grants.pointer && !grants.touched && !document.pointerLockElement,

    // Escape is no gesture, so after resuming by it the lock waits for the next key or click.
    awaitsClick: () => grants.lockWorks && grants.lacksLock(),

    release() {
        if (!grants.pointer && document.pointerLockElement) {
            grants.releasing = true;
            document.exitPointerLock();
        }
    },

    // A refusal is no error: the next gesture asks again. Firefox would take a grant back as
    // Escape comes up.
    ask() {
        const root = document.documentElement;
        if (grants.escapeHeld)
            return;
        if (grants.lacksLock() && root.requestPointerLock)
            Promise.resolve(root.requestPointerLock()).catch(() => {});
        if (grants.fullscreen && !document.fullscreenElement && document.fullscreenEnabled)
            root.requestFullscreen().catch(() => {});
    },

    // The browser may keep that Escape from the game. Losing focus for a moment pauses it too,
    // and the game then drops an Escape that does follow.
    taken() {
        if (focusing.focused) {
            focusing.set(false);
            focusing.set(true);
        }
    },
};

page.on(document, 'pointerlockchange', () => {
    if (document.pointerLockElement) {
        grants.lockWorks = true;
        return grants.release(); // it may have come too late
    }
    if (!grants.releasing)
        grants.taken();
    grants.releasing = false;
});

// Chromium refuses for a second or so after Escape, which is less than a gesture lasts.
page.on(document, 'pointerlockerror', () => {
    clearTimeout(grants.retry);
    if (grants.lockWorks && navigator.userActivation && navigator.userActivation.isActive)
        grants.retry = setTimeout(grants.ask, 250);
});

page.on(document, 'fullscreenchange', () => {
    if (document.fullscreenElement || !grants.fullscreen)
        return;
    _dio_web_left_fullscreen(page.host);
    grants.taken();
});
