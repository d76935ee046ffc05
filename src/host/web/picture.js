// The picture, and where it lies. Places are in the screen's own pixels, from the corner of the
// part of the page that no notch or bar covers, and along the picture's own axes.

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D} */
function sized(canvas, width, height) {
    if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, {width, height});
    return canvas.getContext('2d', {alpha: false});
}

const picture = {
    PHONE_WIDTH: 600, // CSS pixels; a tablet is wider
    canvas: /** @type {HTMLCanvasElement} */ (element('picture')),
    small: document.createElement('canvas'), // the frame, before it is enlarged
    fingers: matchMedia('(pointer: coarse)'),
    left: 0,
    top: 0,
    width: 0,
    height: 0,
    turned: false, // a quarter turn clockwise
    style: '',

    // On an upright phone a wide picture would be too small to read or to tap.
    /** @type {(aspect: number) => void} */
    measure(aspect) {
        const box = element('stage').getBoundingClientRect();
        picture.turned = picture.fingers.matches && box.width < picture.PHONE_WIDTH &&
            Math.min(aspect, box.height / box.width) > 1.15;
        const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom]
            .map((edge) => Math.round(edge * devicePixelRatio));
        Object.assign(picture, picture.turned ?
            {left: right, top, width: bottom - top, height: right - left} :
            {left, top, width: right - left, height: bottom - top});
    },

    /** @type {(x: number, y: number) => [x: number, y: number]} */
    turn: (x, y) => picture.turned ? [y, -x] : [x, y],

    /** @type {(event: MouseEvent | Touch) => [x: number, y: number]} */
    placeOf: (event) => picture.turn(event.clientX * devicePixelRatio - picture.left,
        event.clientY * devicePixelRatio - picture.top),

    // Laid out in the screen's own pixels and then shrunk, as layout rounds fractions of CSS ones.
    /** @type {(x: number, y: number, width: number, height: number, smooth: boolean) => void} */
    place(x, y, width, height, smooth) {
        const style = `width: ${width}px; height: ${height}px; ` +
            `image-rendering: ${smooth ? 'auto' : 'pixelated'}; ` +
            `transform: scale(${1 / devicePixelRatio}) translate(${picture.left}px, ${picture.top}px) ` +
            `rotate(${picture.turned ? 90 : 0}deg) translate(${x}px, ${y}px)`;
        if (style !== picture.style)
            picture.canvas.style.cssText = picture.style = style;
    },

    /** @type {(image: ImageData, times: number) => void} */
    show(image, times) {
        const context = sized(picture.canvas, times * image.width, times * image.height);
        if (times === 1)
            return context.putImageData(image, 0, 0);
        sized(picture.small, image.width, image.height).putImageData(image, 0, 0);
        context.imageSmoothingEnabled = false;
        context.drawImage(picture.small, 0, 0, picture.canvas.width, picture.canvas.height);
    },
};
