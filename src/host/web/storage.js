// A folder whose files are kept in localStorage. The engine saves by renaming a finished draft, so
// a rename is what stores a file, and it fails if the browser refuses.
/* exported openStorage */

/** @type {(folder: string, game: string) => boolean} */
function openStorage(folder, game) {
    const prefix = `diorama/${game}/`;
    const NO_SPACE = 51; // ENOSPC, in emscripten's numbering
    /** @type {(path: string) => string} */
    const keyOf = (path) => prefix + PATH.basename(path);

    /** @type {Map<string, string | null>} */
    const held = new Map(); // by the folder's files, as their keys

    /** @type {(key: string) => void} */
    function fetchFile(key) {
        const path = `${folder}/${key.slice(prefix.length)}`;
        const text = localStorage.getItem(key);
        if (text === (held.has(key) ? held.get(key) : null))
            return;
        held.set(key, text);
        if (text !== null)
            FS.writeFile(path, text);
        else
            FS.unlink(path);
    }

    FS.mkdir(folder);
    try {
        Object.keys(localStorage).filter((key) => key.startsWith(prefix)).forEach(fetchFile);
    } catch (denied) {
        return false;
    }

    openSession(prefix);

    // The engine looks at a file before it reads it. The browser's own word that another tab has
    // saved would not do: it never reaches a page that the player has left and come back to.
    const stat = FS.stat;
    FS.stat = (path, ...rest) => {
        if (path.startsWith(`${folder}/`))
            fetchFile(keyOf(path));
        return stat(path, ...rest);
    };

    const rename = FS.rename;
    FS.rename = (from, to) => {
        try {
            if (to.startsWith(`${folder}/`)) {
                const text = FS.readFile(from, {encoding: 'utf8'});
                localStorage.setItem(keyOf(to), text);
                held.set(keyOf(to), text);
            }
        } catch (refused) {
            throw new FS.ErrnoError(NO_SPACE);
        }
        rename(from, to);
    };
    return true;
}

// The game in progress, which lasts through a reload of this tab and which no other tab sees. A
// link with other options starts afresh.
/** @type {(prefix: string) => void} */
function openSession(prefix) {
    const path = '/session/resume';
    const key = `${prefix}resume${location.pathname}${location.hash}`;
    /** @type {(action: () => void) => void} */
    const attempt = (action) => {
        try {
            action();
        } catch (refused) {
            console.warn(`The game cannot be kept through a reload: ${refused}`);
        }
    };

    FS.mkdir('/session');
    attempt(() => {
        const text = sessionStorage.getItem(key);
        if (text !== null)
            FS.writeFile(path, Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
    });

    const {rename, unlink} = FS;
    FS.rename = (from, to) => {
        rename(from, to);
        if (to === path) {
            attempt(() => {
                sessionStorage.removeItem(key); // an older one must not stay if there is no room
                const letters = Array.from(FS.readFile(path), (byte) => String.fromCharCode(byte));
                sessionStorage.setItem(key, letters.join(''));
            });
        }
    };
    FS.unlink = (file) => {
        unlink(file);
        if (file === path)
            attempt(() => sessionStorage.removeItem(key));
    };
}
