// A folder whose files are kept in localStorage. The engine saves by renaming a finished draft, so
// a rename is what stores a file, and it fails if the browser refuses.
/* exported openStorage */

/** @type {(folder: string, game: string) => boolean} */
function openStorage(folder, game) {
    const prefix = `diorama/${game}/`;
    const NO_SPACE = 51; // ENOSPC, in emscripten's numbering
    /** @type {(path: string) => string} */
    const keyOf = (path) => prefix + PATH.basename(path);

    /** @type {(key: string | null, text: string | null) => void} */
    function fetchFile(key, text) {
        if (!key || !key.startsWith(prefix))
            return;
        const path = `${folder}/${key.slice(prefix.length)}`;
        if (text !== null)
            FS.writeFile(path, text);
        else if (FS.analyzePath(path).exists)
            FS.unlink(path);
    }

    FS.mkdir(folder);
    try {
        for (const [key, text] of Object.entries(localStorage))
            fetchFile(key, text);
    } catch (denied) {
        return false;
    }
    addEventListener('storage', (event) => fetchFile(event.key, event.newValue)); // another tab's

    const rename = FS.rename;
    FS.rename = (from, to) => {
        try {
            if (to.startsWith(`${folder}/`)) {
                localStorage.setItem(keyOf(to), FS.readFile(from, {encoding: 'utf8'}));
                localStorage.removeItem(keyOf(from));
            }
        } catch (refused) {
            throw new FS.ErrnoError(NO_SPACE);
        }
        rename(from, to);
    };
    return true;
}
