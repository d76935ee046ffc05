// Pointer lock and fullscreen, which the browser grants only near a gesture and may take back.

const grants = {
    pointer: false,
    fullscreen: false,
    touched: false, // a finger has no pointer to lock
    releasing: false, // the lock is ending because the game asked

    /** @type {(pointer: boolean, fullscreen: boolean) => void} */
    want(pointer, fullscreen) {
        if (pointer === grants.pointer && fullscreen === grants.fullscreen)
            return;
        Object.assign(grants, {pointer, fullscreen});
        if (!fullscreen && document.fullscreenElement)
            document.exitFullscreen();
        grants.release();
        grants.ask();
    },

    release() {
        if (!grants.pointer && document.pointerLockElement) {
            grants.releasing = true;
            document.exitPointerLock();
        }
    },

    // A refusal is no error: the next gesture asks again.
    ask() {
        const root = document.documentElement;
        if (grants.pointer && !grants.touched && !document.pointerLockElement && root.requestPointerLock)
            Promise.resolve(root.requestPointerLock()).catch(() => {});
        if (grants.fullscreen && !document.fullscreenElement && document.fullscreenEnabled)
            root.requestFullscreen().catch(() => {});
    },
};

// Leaving the lock is losing focus for a moment, which opens the game's pause menu.
page.on(document, 'pointerlockchange', () => {
    if (document.pointerLockElement)
        return grants.release(); // it may have come too late
    if (!grants.releasing && focusing.focused) {
        focusing.set(false);
        focusing.set(true);
    }
    grants.releasing = false;
});

page.on(document, 'fullscreenchange', () => {
    if (!document.fullscreenElement && grants.fullscreen)
        _dio_web_left_fullscreen(page.host);
});
