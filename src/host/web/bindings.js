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
    /** @type {(ending: number, problem: Pointer) => void} */
    dio_page_end: function (ending, problem) {
        page.end(ending, UTF8ToString(problem));
    },
    /** @type {(folder: Pointer, game: Pointer) => boolean} */
    dio_page_open_storage: function (folder, game) {
        return openStorage(UTF8ToString(folder), UTF8ToString(game));
    },
    /** @type {(codes: Pointer, size: number) => void} */
    dio_page_languages: function (codes, size) {
        stringToUTF8(navigator.languages.join(), codes, size);
    },
    /** @type {(code: Pointer) => void} */
    dio_page_set_language: function (code) {
        document.documentElement.lang = UTF8ToString(code).replace(/_/g, '-');
    },
    /** @type {(original: Pointer, translation: Pointer) => void} */
    dio_page_translate: function (original, translation) {
        page.translate(UTF8ToString(original), UTF8ToString(translation));
    },
    /** @type {(state: Pointer) => void} */
    dio_page_name_state: function (state) {
        if (document.body.dataset.state !== UTF8ToString(state))
            document.body.dataset.state = UTF8ToString(state);
    },
    /** @type {(aspect: number, width: Pointer, height: Pointer) => void} */
    dio_page_size: function (aspect, width, height) {
        picture.measure(aspect);
        HEAP32[width >> 2] = picture.width;
        HEAP32[height >> 2] = picture.height;
    },
    /** @type {(touch: Pointer, hasKeyboard: Pointer, canFullscreen: Pointer) => number} */
    dio_page_device: function (touch, hasKeyboard, canFullscreen) {
        HEAPU8[touch] = +picture.fingers.matches;
        HEAPU8[hasKeyboard] = +keyboard.likely();
        HEAPU8[canFullscreen] = +!!document.fullscreenEnabled;
        return devicePixelRatio;
    },
    /** @type {(captureMouse: number, fullscreen: number, silence: number) => void} */
    dio_page_obey: function (captureMouse, fullscreen, silence) {
        grants.want(!!captureMouse, !!fullscreen);
        sound.silent = !!silence;
    },
    /** @type {(pixels: Pointer, width: number, height: number, times: number) => void} */
    dio_page_show: function (pixels, width, height, times) {
        const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height);
        picture.show(new ImageData(bytes, width, height), times);
        page.reveal();
    },
    /** @type {(x: number, y: number, width: number, height: number, smooth: number) => void} */
    dio_page_place: function (x, y, width, height, smooth) {
        picture.place(x, y, width, height, !!smooth);
    },
    /** @type {(place: number, label: Pointer, size: number) => void} */
    dio_page_key_label: function (place, label, size) {
        stringToUTF8(keyboard.label(place), label, size);
    },
});
