// Sound, mixed a little ahead and queued end to end. A worklet would need memory shared between
// threads, which needs special headers.

const sound = {
    BLOCK: 1024, // frames: SOUND_FRAMES
    MOST_LEAD: 0.2,
    PATIENCE: 300, // pumps, or three seconds
    rate: 0,
    /** @type {AudioContext | null} */
    context: null, // until the first input
    silent: false,
    lead: 0.05, // seconds queued; it grows on a machine that falls behind
    next: 0, // the frame of the context's clock at which the queue ends
    unheard: 0, // frames owed to the mixer while there is no context
    time: 0,
    timer: 0,
    clock: 0, // the context's, at the last pump
    stalled: 0, // pumps for which that has stood still

    /** @type {(rate: number) => void} */
    start(rate) {
        sound.rate = rate;
        sound.time = performance.now();
        if (rate)
            sound.timer = setInterval(sound.pump, 10);
    },

    stop() {
        clearInterval(sound.timer);
    },

    open() {
        if (sound.context && sound.context.state !== 'closed')
            sound.context.close();
        sound.context = new AudioContext({sampleRate: sound.rate});
        sound.next = sound.clock = sound.stalled = 0;
    },

    allow() {
        if (sound.rate && !sound.context)
            sound.open();
        if (sound.context && !['running', 'closed'].includes(sound.context.state))
            sound.context.resume().catch(() => {}); // it may be closed before it resumes
    },

    // A context whose device has gone, or that never had one, stands still for good.
    watch() {
        sound.stalled = sound.context.currentTime > sound.clock ? 0 : sound.stalled + 1;
        sound.clock = sound.context.currentTime;
        if (sound.stalled > sound.PATIENCE)
            sound.open();
    },

    queue() {
        const first = _dio_web_mix(page.host, sound.BLOCK) >> 2;
        const buffer = sound.context.createBuffer(2, sound.BLOCK, sound.rate);
        for (const channel of [0, 1]) {
            const samples = buffer.getChannelData(channel);
            for (let i = 0; i < sound.BLOCK; i++)
                samples[i] = HEAPF32[first + 2 * i + channel];
        }
        const source = new AudioBufferSourceNode(sound.context, {buffer});
        source.connect(sound.context.destination);
        source.start(sound.next / sound.rate);
        sound.next += sound.BLOCK;
    },

    fill() {
        const now = Math.ceil(sound.context.currentTime * sound.rate);
        if (sound.next < now) {
            if (sound.next)
                sound.lead = Math.min(sound.lead + 0.01, sound.MOST_LEAD);
            sound.next = now + sound.BLOCK;
        }
        while (sound.next < now + sound.lead * sound.rate)
            sound.queue();
    },

    // Sounds run their course unheard, or they would all burst out at the first input.
    /** @type {(seconds: number) => void} */
    skip(seconds) {
        sound.unheard += Math.min(seconds, sound.MOST_LEAD) * sound.rate;
        for (; sound.unheard >= sound.BLOCK; sound.unheard -= sound.BLOCK)
            _dio_web_mix(page.host, sound.BLOCK);
    },

    pump() {
        const before = sound.time;
        sound.time = performance.now();
        if (sound.silent || document.hidden) {
            sound.next = 0;
            return;
        }
        if (sound.context)
            sound.watch();
        if (sound.context && sound.context.state === 'running')
            sound.fill();
        else
            sound.skip((sound.time - before) / 1000);
    },
};
