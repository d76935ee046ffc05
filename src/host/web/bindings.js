// The functions that page.h declares, in the form that emscripten links.
mergeInto(LibraryManager.library, {
    /** @type {(host: Pointer, title: Pointer) => void} */
    dio_page_open: function (host, title) {
        page.host = host;
        document.title = UTF8ToString(title);
    },
    /** @type {(soundRate: number) => void} */
    dio_page_play: function (soundRate) {
        page.play(soundRate);
    },
    dio_page_close: function () {
        page.close();
    },
    /** @type {(folder: Pointer, game: Pointer) => boolean} */
    dio_page_open_storage: function (folder, game) {
        return openStorage(UTF8ToString(folder), UTF8ToString(game));
    },
    /** @type {(state: Pointer) => void} */
    dio_page_name_state: function (state) {
        if (document.body.dataset.state !== UTF8ToString(state))
            document.body.dataset.state = UTF8ToString(state);
    },
    /** @type {(width: Pointer, height: Pointer) => void} */
    dio_page_size: function (width, height) {
        HEAP32[width >> 2] = Math.round(innerWidth * devicePixelRatio);
        HEAP32[height >> 2] = Math.round(innerHeight * devicePixelRatio);
    },
    /** @type {(captureMouse: number, fullscreen: number, silence: number) => void} */
    dio_page_obey: function (captureMouse, fullscreen, silence) {
        grants.want(!!captureMouse, !!fullscreen);
        sound.silent = !!silence;
    },
    /** @type {(pixels: Pointer, width: number, height: number) => void} */
    dio_page_show: function (pixels, width, height) {
        page.show(new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height), width, height);
    },
    /** @type {(x: number, y: number, width: number, height: number) => void} */
    dio_page_place: function (x, y, width, height) {
        page.place(x, y, width, height);
    },
    /** @type {(place: number, label: Pointer, size: number) => void} */
    dio_page_key_label: function (place, label, size) {
        stringToUTF8(keyboard.label(place), label, size);
    },
});
